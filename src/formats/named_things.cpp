#include "formats/named_things.hpp"

#include <algorithm>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "formats/name_words.hpp"
#include "rcg/support/text.hpp"
#include "rcg/vocabulary/tables.hpp"

namespace rcg::formats {
namespace {

constexpr std::size_t longest_name = 300;

// One line of a passage.
struct NamingLine {
  std::string_view text;
  int number = 0;
  bool is_code = false;
};

const std::vector<std::string_view>& naming_words(std::string_view section) {
  static const auto table = vocabulary::table("names");
  return table[section].items("words");
}

bool is_made_of(std::string_view text, std::string_view signs) {
  const auto fits = [&](char c) { return is_alnum(c) || signs.find(c) != std::string_view::npos; };
  return !text.empty() && text.size() <= longest_name && std::ranges::all_of(text, fits);
}

// "path/to/file.ts", "src/components/MyComponent.tsx", "docs/YYYY-MM-DD.md"
bool is_stand_in(std::string_view name) {
  return std::ranges::any_of(words_of_name(name), [](const std::string& word) {
    return word.starts_with("yyyy") || contains(naming_words("stand-ins"), word);
  });
}

// Names are left out, or `examples/` would hedge itself.
bool has_hedge(std::string_view text) {
  std::string prose = " ";
  bool in_code = false;
  for (const auto piece : split(text, '`')) {
    if (!std::exchange(in_code, !in_code)) prose += join(words_of_name(piece), " ") + " ";
  }
  return std::ranges::any_of(naming_words("hedges"), [&](std::string_view hedge) {
    return is_alpha(hedge.front()) ? has_text(prose, " " + std::string(hedge) + " ") : has_text(text, hedge);
  });
}

// What a word is without the quotes, brackets and punctuation around it.
std::string_view bare_word(std::string_view word) {
  if (const auto link = word.rfind("]("); link != std::string_view::npos) word = word.substr(link + 2);
  if (word.starts_with("mdc:")) word.remove_prefix(4);
  if (const auto tick = word.find('`'); tick != std::string_view::npos) {
    const bool opens = std::ranges::none_of(word.substr(0, tick), is_alnum);
    word = opens ? word.substr(tick + 1, word.find('`', tick + 1) - tick - 1) : word.substr(0, tick);
  } else if (word.starts_with("**") && !word.starts_with("**/")) {
    word = word.substr(2, word.find("**", 2) - 2);
  }
  word.remove_prefix(std::min(word.find_first_not_of("(\"'"), word.size()));
  return word.substr(0, word.find_last_not_of(".,;:!?)\"'") + 1);
}

// Empty unless the word may be a path within the project.
std::string_view path_in(std::string_view word) {
  auto path = word.substr(0, word.find_first_of("#:"));
  if (has_text(word, "://") || !is_made_of(path, "._-/") || has_text(path, "//")) return {};
  const bool is_build_file = is_upper(path.front()) && path.ends_with("file");
  if ((path.find_first_of("./") == std::string_view::npos && !is_build_file) || path.front() == '/' ||
      path.front() == '-' || std::ranges::none_of(path, is_alpha))
    return {};
  return path.substr(path.starts_with("./") ? 2 : 0);
}

// The script that `words` run, if they start with a package manager.
std::string_view script_in(std::span<const std::string_view> words) {
  if (words.size() < 2 || !contains(naming_words("script runners"), words[0])) return {};
  const bool says_run = words[1] == "run" && words.size() > 2;
  const auto name = words[says_run ? 2 : 1];
  if (!is_made_of(name, ":_-") || !is_alnum(name.front()) || !is_alnum(name.back())) return {};
  if (words[0] == "npm") return says_run || name == "test" ? name : "";
  // The others also run installed programs by name, and bun has a `test` and a `build` of its own.
  const bool is_usual = contains(naming_words("scripts"), name) && (says_run || words[0] != "bun");
  return has_text(name, ":") || is_usual || (says_run && words[0] == "pnpm") ? name : "";
}

void add_things_of(const NamingLine& line, std::vector<NamedThing>& things) {
  const auto written = split_words(line.is_code ? line.text.substr(0, line.text.find('#')) : line.text);
  std::vector<std::string_view> words(written.size());
  std::ranges::transform(written, words.begin(), bare_word);
  bool in_span = false;
  for (std::size_t at = 0; at < words.size(); ++at) {
    const bool is_argument =
        (line.is_code || in_span) && at > 0 && !contains(naming_words("interpreters"), words[at - 1]);
    const auto ticks = std::ranges::count(written[at], '`');
    const bool is_marked = line.is_code || in_span || ticks > 0;
    in_span ^= ticks % 2 == 1;
    if (const auto script = script_in(std::span(words).subspan(at)); !script.empty() && is_marked)
      things.push_back({NamedThing::Kind::script, std::string(script), line.number, is_stand_in(script)});
    // What a command is given is often a sample, or its output.
    if (const auto path = path_in(words[at]); !path.empty())
      things.push_back({NamedThing::Kind::path, std::string(path), line.number, is_argument || is_stand_in(path)});
  }
}

bool is_hedged_by_context(const Passage& passage, const std::vector<Passage>& passages) {
  const auto lead_in =
      passage.parent < 0 ? std::string_view() : passages[static_cast<std::size_t>(passage.parent)].text;
  return has_hedge(lead_in) || std::ranges::any_of(passage.headings, has_hedge) ||
         std::ranges::any_of(passage.columns, has_hedge) ||
         (passage.kind != PassageKind::code_block && has_hedge(passage.text));
}

}  // namespace

std::vector<NamedThing> find_named_things(const std::vector<Passage>& passages) {
  std::vector<NamedThing> things;
  for (const auto& passage : passages) {
    if (!passage.declared.controls.empty() || passage.kind == PassageKind::description) continue;
    const bool is_code = passage.kind == PassageKind::code_block;
    if (is_code && !passage.language.empty() && !contains(naming_words("shells"), passage.language)) continue;
    const auto first = static_cast<std::ptrdiff_t>(things.size());
    int number = passage.line;
    for (const auto line : split(passage.text, '\n')) add_things_of({line, number++, is_code}, things);
    if (things.begin() + first == things.end()) continue;
    const bool is_hedged = is_hedged_by_context(passage, passages);
    for (auto thing = things.begin() + first; thing != things.end(); ++thing) {
      // A block without a language may be a tree of folders, or a sample of output.
      thing->hedged |= is_hedged || (is_code && passage.language.empty() && thing->kind == NamedThing::Kind::path);
    }
  }
  return things;
}

}  // namespace rcg::formats
