#include "report/html/numbering.hpp"

#include "report/provenance.hpp"

namespace rcg::report {

std::size_t SharedValues::index_of(Json value) {
  const auto [entry, is_new] = indices_.try_emplace(Json::to_cbor(value), values_.size());
  if (is_new) values_.push_back(std::move(value));
  return entry->second;
}

std::size_t Numbering::of_rule(const Statement& rule) {
  const auto [entry, is_new] = rule_numbers_.try_emplace(&rule);
  if (!is_new) return entry->second;
  const auto written = result_.writings.find({rule.place, rule.column});
  entry->second =
      rules_.index_of({{"file", of_file(rule.place.file)},
                       {"line", rule.place.line},
                       {"text", rule.text},
                       {"section", rule.section},
                       {"modality", rcg::name_of(rule.modality)},
                       {"written", written == result_.writings.end() ? Json() : Json(of_commit(written->second))}});
  return entry->second;
}

std::size_t Numbering::of_commit(const results::CommitLine& commit) {
  if (commit.id.empty()) return commits_.index_of({{"id", nullptr}});
  return commits_.index_of({{"id", commit.id},
                            {"date", date_of(commit)},
                            {"age", age_of(commit, result_.newest)},
                            {"author", commit.author},
                            {"subject", commit.subject}});
}

}  // namespace rcg::report
