// Markdown to rules, and a rule back to its place in the file.

#include "commands/editing/rule_edit.hpp"
#include "fuzz/document.hpp"
#include "rcg/extract/extractor.hpp"

void rcg::fuzz::try_input(std::string_view input) {
  static extract::Extractor extractor;
  const auto rules = extractor.extract(checked_document("markdown", input).passages).statements;
  for (const Statement& rule : rules) {
    require(!rule.text.empty() && rule.place.line >= 1 && rule.place.line <= rule.place.end_line, "a rule has a place");
    require(rule.confidence >= 0 && rule.confidence <= 1, "confidence is a fraction");
    // These throw for broken UTF-8.
    config::decode_text(rule.text);
    config::decode_text(rule.action);
    config::decode_text(join(rule.conditions, " ") + " " + join(rule.entities, " "));
  }
  if (rules.empty()) return;
  commands::with_rule_replaced({.format = "markdown"}, std::string(input), rules.back(),
                               input.size() % 2 == 0 ? "" : "Use tabs.");
}
