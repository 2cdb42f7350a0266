#include "rcg/extract/restatement.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "extract/lexicon.hpp"
#include "extract/rule_summary.hpp"
#include "extract/sentences.hpp"
#include "rcg/support/text.hpp"

namespace rcg::extract {
namespace {

std::string_view opening_for(const Demand& demand) {
  if (demand.gate == Clause::Gate::ask_first) return "Ask for approval before you";
  switch (demand.modality) {
    case Modality::must:
      return "You must";
    case Modality::must_not:
      return "You must not";
    case Modality::should:
      return "You should";
    case Modality::should_not:
      return "You should not";
    case Modality::may:
      break;
  }
  return "You may";
}

std::string_view without_full_stop(std::string_view words) {
  words = trim(words);
  return words.substr(0, words.find_last_not_of('.') + 1);
}

// Models repeat the conjunction about as often as they leave it out.
std::string subordinate(std::string_view conjunction, std::string_view words) {
  words = without_full_stop(words);
  if (words.empty()) return "";
  const std::string first = ascii_lower(split_words(words).front());
  const bool has_own = contains(split_words("when whenever if before after while unless except for in on"), first) &&
                       (conjunction == "when" || first == "unless" || first == "except");
  return has_own ? fmt::format(" {}", words) : fmt::format(" {} {}", conjunction, words);
}

std::string plain_sentence(const Demand& demand) {
  return fmt::format("{} {}{}{}{}.", opening_for(demand), without_full_stop(demand.action),
                     demand.gate == Clause::Gate::unasked ? " without asking" : "",
                     subordinate("when", demand.condition), subordinate("unless", demand.exception));
}

Place place_of_sentence(const Passage& passage, const std::vector<std::string>& sentences, std::size_t index) {
  if (passage.kind == PassageKind::entry) return {"", passage.line, passage.end_line};
  std::size_t end = 0;
  for (std::size_t i = 0; i <= index; ++i) end = passage.text.find(sentences[i], end) + sentences[i].size();
  const auto line_at = [&](std::size_t offset) {
    return passage.line + static_cast<int>(std::ranges::count(passage.text.substr(0, offset), '\n'));
  };
  return {"", line_at(end - sentences[index].size()), line_at(end)};
}

bool comes_from(const Statement& rule, const Passage& passage) {
  return rule.place.line >= passage.line && rule.place.line <= passage.end_line && has_text(passage.text, rule.text);
}

bool ranks_files(const Statement& rule) {
  return std::ranges::any_of(rule.clauses, [](const Clause& clause) { return !clause.rankings.empty(); });
}

}  // namespace

Restater::Restater(const Glossary& glossary) : lexicon_(std::make_unique<Lexicon>(glossary)), extractor_(glossary) {}

Restater::~Restater() = default;

std::vector<Excerpt> Restater::excerpts_of(const std::vector<Passage>& passages) {
  std::vector<Excerpt> excerpts;
  for (std::size_t i = 0; i < passages.size(); ++i) {
    const Passage& passage = passages[i];
    if (passage.kind == PassageKind::code_block || passage.kind == PassageKind::description ||
        trim(passage.text).empty())
      continue;
    // A heading is seldom a rule, and is worth a call only if the grammar cannot tell.
    if (passage.kind == PassageKind::heading &&
        extractor_.extract({{.kind = passage.kind, .text = passage.text}}).diagnostics.empty()) {
      continue;
    }
    Excerpt excerpt{i, passage.headings};
    for (int parent = passage.parent; parent >= 0; parent = passages[parent].parent) {
      const auto lead_in = split_sentences(passages[parent].text, *lexicon_);
      const auto after_headings = excerpt.context.begin() + static_cast<std::ptrdiff_t>(passage.headings.size());
      if (!lead_in.empty()) excerpt.context.emplace(after_headings, lead_in.back());
    }
    if (passage.kind == PassageKind::table_row) {
      excerpt.context.push_back(join(passage.columns, " | "));
      excerpt.sentences = {passage.text};
    } else {
      for (const auto sentence : split_sentences(passage.text, *lexicon_)) excerpt.sentences.emplace_back(sentence);
    }
    if (!excerpt.sentences.empty()) excerpts.push_back(std::move(excerpt));
  }
  return excerpts;
}

std::optional<Statement> Restater::rule_of(const Passage& passage, const Excerpt& excerpt, std::size_t sentence) {
  std::vector<Passage> plain;
  for (const Demand& demand : excerpt.restatement->demands) {
    if (demand.sentence != sentence) continue;
    plain.push_back({.kind = PassageKind::list_item,
                     .text = plain_sentence(demand),
                     .headings = {excerpt.restatement->topic},
                     .step = passage.step,
                     .declared = passage.declared});
  }
  std::vector<Statement> parts = extractor_.extract(plain).statements;
  std::erase_if(parts, [](const Statement& part) { return !part.is_rule; });
  if (parts.empty()) return std::nullopt;
  Statement rule{.text = excerpt.sentences[sentence],
                 .is_rule = true,
                 .place = place_of_sentence(passage, excerpt.sentences, sentence),
                 .section = join(passage.headings, " > "),
                 .declared = passage.declared};
  for (const Statement& part : parts) rule.clauses.insert(rule.clauses.end(), part.clauses.begin(), part.clauses.end());
  summarise(rule, *lexicon_);
  rule.action = parts.front().action;
  return rule;
}

Extraction Restater::revise(std::vector<Statement> rules, std::vector<Passage> passages,
                            const std::vector<Excerpt>& excerpts) {
  for (const Excerpt& excerpt : excerpts) {
    if (!excerpt.restatement) continue;
    Passage& passage = passages[excerpt.passage];
    std::vector<Statement> restated;
    for (std::size_t sentence = 0; sentence < excerpt.sentences.size(); ++sentence) {
      if (auto rule = rule_of(passage, excerpt, sentence)) restated.push_back(std::move(*rule));
    }
    std::erase_if(rules, [&](const Statement& built_in) {
      if (!comes_from(built_in, passage)) return false;
      const auto is_its_sentence = [&](const Statement& rule) { return has_text(built_in.text, rule.text); };
      for (Statement& rule : restated) {
        if (is_its_sentence(rule))
          std::tie(rule.kind, rule.column, rule.end_column) =
              std::tie(built_in.kind, built_in.column, built_in.end_column);
      }
      if (!built_in.is_rule) return std::ranges::any_of(restated, is_its_sentence);
      // The schema has no field for precedence.
      if (ranks_files(built_in)) std::erase_if(restated, is_its_sentence);
      // A model that overlooks a plain "never", or is talked out of it, must not make it vanish.
      return std::ranges::any_of(restated, is_its_sentence) || !(is_strict(built_in.modality) || ranks_files(built_in));
    });
    rules.insert(rules.end(), restated.begin(), restated.end());
    passage = {.parent = passage.parent};
  }
  std::ranges::stable_sort(rules, {}, [](const Statement& rule) { return rule.place.line; });
  return {std::move(rules), extractor_.extract(passages).diagnostics};
}

}  // namespace rcg::extract
