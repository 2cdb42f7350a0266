#include "commands/graph/rule_results.hpp"

#include <fmt/format.h>

#include <array>

#include "rcg/config/input.hpp"
#include "rcg/support/text.hpp"

namespace rcg::commands {
namespace {

using config::InputError;
using config::Value;

// The first of `keys` that has a value.
const Value* field_of(const Value& record, std::initializer_list<std::string_view> keys) {
  for (const std::string_view key : keys) {
    for (const Value& member : record.items) {
      if (config::plain_key(member.key) == key && member.kind != Value::Kind::null) return &member;
    }
  }
  return nullptr;
}

graph::Outcome outcome_in(const Value& value) {
  using graph::Outcome;
  using Spellings = std::pair<Outcome, std::string_view>;
  constexpr std::array kSpellings{Spellings{Outcome::pass, "pass passed ok success compliant true"},
                                  Spellings{Outcome::fail, "fail failed failure violated violation noncompliant false"},
                                  Spellings{Outcome::warn, "warn warning"}, Spellings{Outcome::error, "error"},
                                  Spellings{Outcome::skipped, "skip skipped notapplicable n/a"}};
  for (const auto& [outcome, spellings] : kSpellings) {
    if (contains(split_words(spellings), config::plain_key(value.text))) return outcome;
  }
  throw InputError(value.line, fmt::format("\"{}\" is no status; use pass, fail, warn, error or skipped", value.text));
}

graph::RuleResult result_in(const Value& entry) {
  graph::RuleResult result{.rule = entry.key, .line = entry.line};
  const Value* status =
      entry.kind == Value::Kind::scalar ? &entry : field_of(entry, {"status", "outcome", "result", "passed"});
  // In a record that has both, `id` is the result's own.
  if (const Value* rule = field_of(entry, {"rule", "ruleid", "id", "name"}); rule != nullptr && entry.key.empty()) {
    result.rule = trim(rule->text);
  }
  if (result.rule.empty()) throw InputError(entry.line, "a result needs `rule`, the id of its rule");
  if (status == nullptr) throw InputError(entry.line, fmt::format("the result of \"{}\" has no `status`", result.rule));
  result.outcome = outcome_in(*status);
  if (const Value* message = field_of(entry, {"message", "reason", "detail"})) result.message = message->text;
  if (const Value* severity = field_of(entry, {"severity"})) {
    result.severity = ascii_lower(trim(severity->text));
    if (result.outcome > graph::Outcome::pass && graph::gravity_of(result.severity) == 0) {
      throw InputError(severity->line,
                       fmt::format("\"{}\" is no severity; use info, low, medium, high or critical", severity->text));
    }
  }
  return result;
}

}  // namespace

std::vector<graph::RuleResult> parse_rule_results(std::string_view text) {
  const Value root = config::parse_yaml(text);
  const Value* listed = field_of(root, {"results"});
  if (const Value* schema = field_of(root, {"schema"}); listed != nullptr && schema != nullptr && schema->text != "1") {
    throw InputError(schema->line, fmt::format("this rcg reads results of schema 1, not {}", schema->text));
  }
  const Value& entries = listed != nullptr ? *listed : root;
  if (entries.kind != Value::Kind::list && entries.kind != Value::Kind::map) {
    throw InputError(std::max(entries.line, 1), R"(expected results such as [{"rule": "ID", "status": "pass"}])");
  }
  std::vector<graph::RuleResult> results;
  results.reserve(entries.items.size());
  for (const Value& entry : entries.items) results.push_back(result_in(entry));
  return results;
}

}  // namespace rcg::commands
