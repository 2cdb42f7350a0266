#pragma once

#include <map>
#include <unordered_map>
#include <vector>

#include "rcg/results/overview.hpp"
#include "report/json_parts.hpp"

namespace rcg::report {

// Values that the page names by their index, so that it holds each once.
class SharedValues {
 public:
  std::size_t index_of(Json value);
  const Json& all() const { return values_; }

 private:
  std::map<std::vector<std::uint8_t>, std::size_t> indices_;
  Json values_ = Json::array();
};

// The page's files, rules and commits.
class Numbering {
 public:
  explicit Numbering(const results::OverviewResult& result) : result_(result) {}

  std::size_t of_file(const std::string& path) { return files_.index_of({{"path", path}}); }
  // `rule` must outlive this object.
  std::size_t of_rule(const Statement& rule);
  std::size_t of_commit(const results::CommitLine& commit);

  Json lists() const { return {{"files", files_.all()}, {"rules", rules_.all()}, {"commits", commits_.all()}}; }

 private:
  const results::OverviewResult& result_;
  std::unordered_map<const Statement*, std::size_t> rule_numbers_;
  SharedValues files_;
  SharedValues rules_;
  SharedValues commits_;
};

}  // namespace rcg::report
