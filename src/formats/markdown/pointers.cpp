#include "formats/markdown/pointers.hpp"

#include <array>
#include <map>
#include <optional>

#include "formats/pointer_words.hpp"
#include "rcg/formats/file_types.hpp"
#include "rcg/support/utf8.hpp"

namespace rcg::formats {
namespace {

using Force = Pointer::Force;

constexpr std::size_t most_mentions = 2000;
constexpr std::size_t longest_pointer = 300;
// How far around a name its sentence is read, in bytes.
constexpr std::size_t reach = 240;
// "Do not ever read": a negation that ends this close to the end of the verb is the verb's.
constexpr std::size_t reach_of_negation = 16;

constexpr auto is_around_names = [] {
  std::array<bool, 256> table{};
  for (const char c : std::string_view(" \t\n`()[]<>{}\"',;|:")) table[static_cast<unsigned char>(c)] = true;
  return [table](char c) { return table[static_cast<unsigned char>(c)]; };
}();

// The document or folder in `word`, which is set off if it is a code span or a link's target.
std::string_view target_in(std::string_view word, bool is_set_off) {
  if (!is_set_off && word.substr(0, word.size() - 1).find('.') == std::string_view::npos) return {};
  if (word.starts_with("//") || word.starts_with('~') || word.size() > longest_pointer) return {};
  word = word.substr(0, word.find('#'));
  if (const auto extension = word.rfind(".md"); !is_set_off && extension != std::string_view::npos) {
    // Chinese and Japanese put no space around a name.
    const auto* const middle = word.begin() + extension;
    word = {std::find_if_not(std::reverse_iterator(middle), word.rend(), is_ascii).base(),
            std::find_if_not(middle, word.end(), is_ascii)};
  }
  word.remove_prefix(std::min(word.find_first_not_of("*@"), word.size()));
  if (const auto star = word.find("/*"); star != std::string_view::npos && is_set_off) word = word.substr(0, star + 1);
  word = word.substr(0, word.find_last_not_of(".!?*_") + 1);
  if (word.ends_with('/')) return is_set_off && std::ranges::any_of(word, is_alpha) ? word : "";
  return is_prose_file(word) && extension_of(word) != ".txt" && !has_text(word, "*") ? word : "";
}

// Without names and code, whose words say nothing of what to do.
std::string prose_of(std::string_view text) {
  std::string prose;
  for (const auto word : split_words(text)) {
    if (has_text(word, "/") || has_text(word, ".md")) {
      for (const char c : word) prose += is_ascii(c) ? ' ' : c;
    } else {
      prose += word;
    }
    prose += ' ';
  }
  return prose;
}

bool ends_sentence(std::string_view text, std::size_t at) {
  const char c = text[at];
  if (!is_ascii(c)) return text.substr(at).starts_with("。");
  return (c == '.' || c == ';' || c == '!' || c == '?') && at + 1 < text.size() && is_space(text[at + 1]);
}

// What the last verb asks for; nothing if there is no telling verb.
std::optional<Force> force_of_verb(const PointerWords& words) {
  const auto verb = std::max(words.obey, words.read);
  if (verb == 0 && words.write == 0 && words.negation == 0) return std::nullopt;
  const bool is_negated = words.negation > 0 && (words.negation > verb || verb - words.negation <= reach_of_negation);
  if (words.write > verb || is_negated) return Force::none;
  return words.obey > 0 ? Force::obey : Force::read;
}

Force force_of(const Passage& passage, const std::vector<Passage>& passages, std::size_t start, std::size_t end) {
  const std::string_view text = passage.text;
  auto first = start;
  while (first > 0 && start - first < reach && !ends_sentence(text, first - 1)) --first;
  auto last = end - 1;
  while (last < text.size() && last < end + reach && !ends_sentence(text, last)) ++last;
  const std::string before = prose_of(text.substr(first, start - first));
  const std::string after = prose_of(text.substr(end, std::max(last, end) - end));

  // "Read X and follow it", "X is binding"; some languages put every verb last.
  const PointerWords words_before = pointer_words(before);
  const PointerWords words_after = pointer_words(after);
  const auto own = force_of_verb(words_before);
  const auto later = force_of_verb(words_after);
  if (own != Force::none && later == Force::obey) return Force::obey;
  if (own > Force::none) return *own;
  if (!own && later == Force::read) return Force::read;
  // "Add tests as the conventions in X say" names rules, and "update X with new conventions" does not.
  if (own) return words_before.rules > words_before.write && words_before.negation == 0 ? Force::read : Force::none;

  // An entry of an index is read with what introduces it.
  const bool is_entry = passage.kind == PassageKind::list_item || passage.kind == PassageKind::table_row;
  if (is_entry && first == 0) {
    std::vector<std::string_view> above(passage.columns.begin(), passage.columns.end());
    if (passage.parent >= 0) above.emplace_back(passages[static_cast<std::size_t>(passage.parent)].text);
    if (!passage.headings.empty()) above.emplace_back(passage.headings.back());
    for (const std::string_view title : above) {
      const PointerWords words = pointer_words(prose_of(title.substr(title.size() - std::min(title.size(), reach))));
      if (const auto force = force_of_verb(words)) return *force;
      if (words.rules > 0 && split_words(before).size() <= 4) return Force::read;
    }
  }
  return words_before.rules > 0 || words_after.rules > 0 ? Force::read : Force::mention;
}

}  // namespace

std::vector<Pointer> find_pointers(const std::vector<Passage>& passages) {
  std::vector<Pointer> pointers;
  std::map<std::string_view, std::size_t> known;
  std::size_t mentions = 0;
  for (const Passage& passage : passages) {
    if (passage.kind == PassageKind::code_block) continue;
    const std::string_view text = passage.text;
    int line = passage.line;
    for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
      end = start;
      while (end < text.size() && !is_around_names(text[end])) ++end;
      line += start > 0 && text[start - 1] == '\n' ? 1 : 0;
      const auto before = text.substr(0, start);
      const auto target = target_in(text.substr(start, end - start), before.ends_with('`') || before.ends_with("]("));
      if (target.empty()) continue;
      if (++mentions > most_mentions) return pointers;
      const auto first = static_cast<std::size_t>(target.data() - text.data());
      const Pointer pointer{std::string(target), force_of(passage, passages, first, first + target.size()), line};
      const auto [at, is_new] = known.try_emplace(target, pointers.size());
      if (is_new) pointers.push_back(pointer);
      if (pointer.force > pointers[at->second].force) pointers[at->second] = pointer;
    }
  }
  return pointers;
}

std::string find_bare_name(const std::vector<Passage>& passages) {
  const auto is_text = [](const Passage& passage) { return passage.kind != PassageKind::heading; };
  if (std::ranges::count_if(passages, is_text) != 1) return "";
  const Passage& passage = *std::ranges::find_if(passages, is_text);
  std::string_view text = trim(passage.text);
  if (text.starts_with('@') && passage.kind != PassageKind::code_block) return "";
  if (text.starts_with('[') && text.ends_with(')')) text = text.substr(text.rfind('(') + 1);
  text.remove_prefix(std::min(text.find_first_not_of("`@ "), text.size()));
  text = text.substr(0, text.find_last_not_of("`)") + 1);
  const bool is_path = text.size() <= longest_pointer && split_words(text).size() == 1;
  return is_path && (is_prose_file(text) || name_of_file(text).starts_with('.')) ? std::string(text) : "";
}

}  // namespace rcg::formats
