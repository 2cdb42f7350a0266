#include <fmt/format.h>

#include "report/explain_formats.hpp"

namespace rcg::report {

Outline classification_outline(const explain::Classification& result) {
  Section rules{"Rules"};
  for (const Statement* rule : {&result.a, &result.b}) {
    Item& item = rules.items.emplace_back(Item{location_of(rule->place), "no rule"});
    if (!rule->id.empty()) item.note = stance_of(*rule);
    if (result.basis && (rule == &result.a) == result.a_wins) item.note += ", wins";
    if (!rule->text.empty()) item.lines.push_back({' ', rule->text});
  }
  Section steps{"Steps"};
  for (const auto& [name, question, step] : steps_of(result)) {
    steps.items.push_back({std::string(name), fmt::format("{} {}", question, explain::name_of(step.answer))});
    if (!step.reason.empty()) steps.items.back().lines.push_back({' ', step.reason});
  }
  return {.sections = {rules, steps}, .totals = std::string(explain::name_of(result.label))};
}

}  // namespace rcg::report
