#include "explain/wording.hpp"

#include <utility>

#include "rcg/support/text.hpp"
#include "rcg/vocabulary/tables.hpp"

namespace rcg::explain {
namespace {

Words read_items(const std::vector<std::string_view>& items, const extract::FragmentReader& reader) {
  Words words;
  for (const auto item : items) std::ranges::move(reader.words(item), std::back_inserter(words));
  return words;
}

bool is_document_path(const Word& word) {
  const auto name = ascii_lower(word.text);
  return name.ends_with(".md") || name.ends_with(".mdc") || has_text(name, "://");
}

// "The approved formatter" is vague, and "unless approved" is not.
bool has_vague_words(std::string_view text) {
  static const auto table = vocabulary::table("occasions");
  std::string plain = ascii_lower(text);
  std::ranges::replace_if(
      plain, [](char c) { return !is_alpha(c); }, ' ');
  std::string_view previous;
  for (const std::string_view word : split_words(plain)) {
    const bool is_introduced = contains(table["vagueness"].items("introducers"), std::exchange(previous, word));
    if (contains(table["vagueness"].items("alone"), word) ||
        (is_introduced && contains(table["vagueness"].items("introduced"), word)))
      return true;
  }
  return false;
}

}  // namespace

std::string spelt_out(std::string path) {
  path.resize(std::min(path.size(), path.find('.', path.rfind('/') + 2)));
  std::ranges::replace_if(
      path, [](char c) { return c == '/' || c == '_' || c == '-' || c == '.'; }, ' ');
  return path;
}

std::string last_heading(const Statement& rule) {
  const auto arrow = rule.section.rfind(" > ");
  return rule.section.substr(arrow == std::string::npos ? 0 : arrow + 3);
}

Wording::Wording(const extract::FragmentReader& reader) : reader_(reader) {
  const auto table = vocabulary::table("occasions");
  for (const auto& row : table["kinds of task"].rows) {
    for (const Word& word : read_items(row.items, reader)) kinds_.emplace(word.key, row.key);
  }
  for (const auto& row : table["opposites"].rows) opposites_.push_back(read_items(row.items, reader));
  for (const auto phrase : table["words"].items("routine together")) routine_phrases_.push_back(reader.words(phrase));
  for (const auto& [name, keys] : {std::pair{"routine", &routine_}, std::pair{"cases", &cases_},
                                   std::pair{"documents", &documents_}, std::pair{"pointing", &pointing_}}) {
    for (const Word& word : read_items(table["words"].items(name), reader)) keys->insert(word.key);
  }
}

bool Wording::is_telling(const Word& word) const {
  return is_kind_of_task(word) || (word.shape != Term::Shape::light && !routine_.contains(word.key));
}

bool Wording::are_routine(const Words& words) const {
  return std::ranges::any_of(routine_phrases_, [&](const Words& phrase) {
    return std::ranges::all_of(phrase, [&](const Word& word) { return find(word, words) != nullptr; }) &&
           std::ranges::all_of(words,
                               [&](const Word& word) { return !is_telling(word) || find(word, phrase) != nullptr; });
  });
}

const Word* Wording::find(const Word& word, const Words& words) const {
  const auto kind = kinds_.find(word.key);
  const auto found = std::ranges::find_if(words, [&](const Word& other) {
    const auto other_kind = kinds_.find(other.key);
    const auto shares = [&](const Facet& facet) { return contains(other.facets, facet); };
    return contains(other.senses, word.key) || (!word.verb.empty() && word.verb == other.verb) ||
           (kind != kinds_.end() && other_kind != kinds_.end() && kind->second == other_kind->second) ||
           (!word.facets.empty() && std::ranges::all_of(word.facets, shares));
  });
  return found == words.end() ? nullptr : &*found;
}

const Word* Wording::find_opposite(const Word& word, const Words& words) const {
  if (find(word, words) != nullptr) return nullptr;
  for (const Words& row : opposites_) {
    if (std::ranges::find(row, word.key, &Word::key) == row.end()) continue;
    for (const Word& rival : row) {
      if (const Word* found = find(rival, words); found != nullptr && found->negated == word.negated) return found;
    }
  }
  return nullptr;
}

bool Wording::is_open_ended(const Statement& rule) const {
  const Words words = reader_.words(rule.text);
  const auto has = [&](const std::set<std::string>& keys) {
    return std::ranges::any_of(words, [&](const Word& word) { return keys.contains(word.key); });
  };
  const bool is_concrete = std::ranges::any_of(words, [](const Word& word) {
    return word.is_value || (word.shape >= Term::Shape::name && !is_document_path(word));
  });
  const bool points_away =
      !forbids(rule.modality) && has(pointing_) && (has(documents_) || std::ranges::any_of(words, is_document_path));
  return !is_concrete && (points_away || has_vague_words(rule.text));
}

}  // namespace rcg::explain
