#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "rcg/model/place.hpp"

// Labelled pairs of rules, on which `rcg eval` compares methods. docs/reference/stored-formats.md has the format.
namespace rcg::eval {

inline constexpr const char* kConflict = "unresolved_conflict";

// The five, in the order of every table.
std::vector<std::string> label_names();

struct Case {
  std::string id;
  std::string label;
  Place a;
  Place b;
  std::string target;
  std::string task;
  std::map<std::string, std::string> files;  // by path
  bool has_own_corpus = true;                // or else `files` are two of the user's own
};

// What a method makes of a case.
struct Prediction {
  std::string label;   // empty: it gave no answer
  std::string reason;  // for the label, or for the lack of one
};

// Supplies a file of the user's corpus to a case that brings none. Throws Error.
using FileReader = std::function<std::string(const std::string& path)>;

// Throws config::InputError.
std::vector<Case> read_cases(std::string_view text, const FileReader& read_file);

// Empty if the file has no such line.
std::string_view line_at(const Case& sample, const Place& place);

}  // namespace rcg::eval
