#include <fmt/format.h>
#include <algorithm>

#include "commands/editing/rewording.hpp"
#include "commands/editing/rule_edit.hpp"
#include "rcg/support/text.hpp"

namespace rcg::commands {
namespace {

bool is_prose(const Statement& rule) {
  return rule.kind == StatementKind::sentence || rule.kind == StatementKind::entry;
}

// "Never" loses its capital; "NEVER" and "TypeScript" keep theirs.
std::string mid_sentence(std::string text) {
  const std::size_t start = std::min(text.find_first_not_of("*_"), text.size());
  const std::string word = text.substr(start, text.find(' ', start) - start);
  if (std::ranges::count_if(word, is_upper) == 1) text.replace(start, 1, ascii_lower(word.substr(0, 1)));
  return text;
}

}  // namespace

Reworder::Reworder(engine::Engine& engine, engine::Input input, const policy::Assessment& subject)
    : engine_(engine), input_(std::move(input)), corpus_(subject.snapshot.corpus), extractor_(subject.policy.glossary) {
  // A suggestion is not worth a call.
  input_.uses_models = false;
}

std::string Reworder::as_exception(const Statement& rule, const Statement& rival) {
  const std::string text = unwrapped(rule.text);
  return first_that_settles(rule, rival, {"As an exception, " + mid_sentence(text), "Exception: " + text});
}

std::string Reworder::in_agreement(const Statement& rule, const Statement& rival) {
  return is_prose(rival) ? first_that_settles(rule, rival, {unwrapped(rival.text)}) : "";
}

std::string Reworder::in_deference(const Statement& rule, const Statement& rival) {
  std::string where = rule.place.file == rival.place.file ? "this file" : '`' + rival.place.file + '`';
  if (!rival.section.empty()) where += fmt::format(", under \"{}\"", trim(split(rival.section, '>').back()));
  return first_that_settles(rule, rival, {fmt::format("On this point, follow the rule in {}.", where)});
}

std::string Reworder::first_that_settles(const Statement& rule, const Statement& rival,
                                         const std::vector<std::string>& wordings) {
  if (!is_prose(rule)) return "";
  const auto found =
      std::ranges::find_if(wordings, [&](const std::string& wording) { return settles(rule, rival, wording); });
  return found == wordings.end() ? "" : *found;
}

// Whether `wording` is read in the rule's place as it would be alone, and conflicts neither with `rival` nor with
// another rule of their files. A verdict rests on the two rules alone, so no other file is analysed.
bool Reworder::settles(const Statement& rule, const Statement& rival, const std::string& wording) {
  const std::string& path = rule.place.file;
  const auto bytes = with_rule_replaced(*corpus_.file(path), read_file(*input_.files, path), rule, wording);
  if (!bytes) return false;
  engine::Input reworded = engine::with_overlay(input_, {{path, bytes}});
  reworded.kept_files = {path, rival.place.file};
  const policy::Assessment outcome = engine_.assess(reworded);
  const std::vector<Statement>& statements = outcome.snapshot.corpus.statements;

  const auto is_reworded = [&](const Statement& read) {
    return read.is_rule && read.place.file == path && read.place.line == rule.place.line &&
           has_text(wording, read.text);
  };
  // A heading such as "Don't" would turn the wording around.
  const Passage by_itself{.kind = PassageKind::list_item, .text = wording, .starts = {1}};
  const std::vector<Statement> alone = extractor_.extract({by_itself}).statements;
  for (const Statement& read : statements) {
    if (is_reworded(read) && std::ranges::find(alone, read.id, &Statement::id) == alone.end()) return false;
  }
  const auto holds = [&](const Side& side, const auto& wanted) {
    return std::ranges::any_of(side.members(), [&](std::size_t member) { return wanted(statements[member]); });
  };
  // The rule's copies would change with it.
  const auto is_rival = [&](const Statement& read) { return read.id != rule.id || read.id == rival.id; };
  return std::ranges::none_of(outcome.all_findings(), [&](const Finding& finding) {
    return finding.severity != Severity::info && ((holds(finding.a, is_reworded) && holds(finding.b, is_rival)) ||
                                                  (holds(finding.b, is_reworded) && holds(finding.a, is_rival)));
  });
}

}  // namespace rcg::commands
