#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <utility>
#include <vector>

#include "rcg/providers/models.hpp"

namespace rcg::providers {

// Keys keep their order, since a model writes its fields in the order of the schema.
using Json = nlohmann::ordered_json;

// The schemas that every provider enforces: closed objects whose fields are all required.
Json object_schema(const std::vector<std::pair<std::string, Json>>& fields);
Json array_schema(Json items);
Json enum_schema(const std::vector<std::string>& lower_case_values);
Json plain_schema(const std::string& type);  // "string", "number", "integer" or "boolean"

// A kind of question. Changing its instructions or schema makes a new version, whose replies are cached apart.
struct Task {
  std::string name;
  std::string activity;  // for the progress line: "judging"
  std::string instructions;
  Json schema;
  // What is wrong with a reply that fits the schema, if anything.
  std::string (*fault_in)(const Json& reply, const Json& data) = nullptr;
};

struct Question {
  Json data;
  // Derived from `data` by rcg. The model sees them, but a reply stays valid when a later rcg derives others.
  Json hints;
};

struct Answer {
  Json value;           // fits the task's schema
  std::string problem;  // or else why there is none
};

// A served language model.
class Llm {
 public:
  virtual ~Llm() = default;
  virtual Identity identity() = 0;
  virtual std::vector<Answer> ask(const Task& task, const std::vector<Question>& questions) = 0;
};

}  // namespace rcg::providers
