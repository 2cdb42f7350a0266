#include "commands/editing/rewording.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "commands/editing/rule_edit.hpp"
#include "rcg/support/text.hpp"
#include "rcg/vocabulary/word_lists.hpp"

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

struct SentencePart {
  std::string text;
  bool is_set_off = true;  // by more than a comma or a conjunction alone, which may join two objects of one verb
};

// Splits wherever a second demand might start.
std::vector<SentencePart> parts_of_sentence(std::string_view sentence) {
  std::vector<SentencePart> parts(1);
  const auto start_part = [&](bool is_set_off) {
    if (parts.back().text.empty()) {
      parts.back().is_set_off = true;
    } else {
      parts.push_back({"", is_set_off});
    }
  };
  bool in_code = false;
  for (std::string_view word : split_words(sentence)) {
    if (!in_code && vocabulary::is_listed(ascii_lower(word), "joining two parts")) {
      start_part(false);
      continue;
    }
    in_code ^= std::ranges::count(word, '`') % 2 == 1;
    const char last = word.back();
    const bool ends_part = !in_code && (last == ',' || last == ';');
    if (ends_part) word.remove_suffix(1);
    parts.back().text.append(parts.back().text.empty() ? "" : " ").append(word);
    if (ends_part) start_part(last == ';');
  }
  std::erase_if(parts, [](const SentencePart& part) { return part.text.empty(); });
  return parts;
}

std::string as_sentence(std::string part) {
  if (is_lower(part.front())) part.front() = static_cast<char>(part.front() - 'a' + 'A');
  return part.ends_with('.') ? part : part + '.';
}

}  // namespace

Reworder::Reworder(engine::Engine& engine, engine::Input input, const policy::Assessment& subject)
    : engine_(engine), input_(std::move(input)), corpus_(subject.snapshot.corpus), extractor_(subject.policy.glossary) {
  // A suggestion is not worth a call.
  input_.uses_models = false;
}

std::string Reworder::as_exception(const Statement& rule, const Statement& rival) {
  const std::string text = single_spaced(rule.text);
  return first_that_settles(rule, rival, {"As an exception, " + mid_sentence(text), "Exception: " + text});
}

std::string Reworder::in_agreement(const Statement& rule, const Statement& rival) {
  return is_prose(rival) ? in_place_of_clash(rule, rival, single_spaced(rival.text)) : "";
}

std::string Reworder::in_deference(const Statement& rule, const Statement& rival) {
  std::string where = rule.place.file == rival.place.file ? "this file" : '`' + rival.place.file + '`';
  if (!rival.section.empty()) where += fmt::format(", under \"{}\"", trim(split(rival.section, '>').back()));
  return in_place_of_clash(rule, rival, fmt::format("On this point, follow the rule in {}.", where));
}

// The other demands of a compound sentence stay, as sentences of their own. If its parts cannot stand alone, a person
// must tell what to keep.
std::string Reworder::in_place_of_clash(const Statement& rule, const Statement& rival, const std::string& wording) {
  const std::vector<SentencePart> parts = parts_of_sentence(rule.text);
  if (parts.size() < 2) return first_that_settles(rule, rival, {wording});
  std::vector<std::string> sentences;
  bool is_after_ban = false;
  for (const auto& [text, is_set_off] : parts) {
    const std::string sentence = as_sentence(text);
    const std::vector<Statement> alone = read_alone(sentence);
    if (alone.size() != 1 || !alone[0].is_rule || !alone[0].conditions.empty()) return "";
    const bool is_ban = forbids(alone[0].modality);
    // "Never commit lockfiles and build output" does not ask for a build.
    if (is_after_ban && !is_ban && !is_set_off) return "";
    is_after_ban = is_ban;
    const bool stays = settles(rule, rival, sentence);
    if (stays || !contains(sentences, wording)) sentences.push_back(stays ? sentence : wording);
  }
  const bool is_a_choice = has_text(ascii_lower(single_spaced(rule.text)), " or ");
  return contains(sentences, wording) && !is_a_choice ? first_that_settles(rule, rival, {join(sentences, " ")}) : "";
}

std::vector<Statement> Reworder::read_alone(const std::string& text) {
  const Passage by_itself{.kind = PassageKind::list_item, .text = text, .starts = {1}};
  return extractor_.extract({by_itself}).statements;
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
  const std::vector<Statement> alone = read_alone(wording);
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
