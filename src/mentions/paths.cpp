#include <algorithm>
#include <unordered_set>

#include "mentions/site.hpp"
#include "mentions/words.hpp"
#include "rcg/mentions/mentions.hpp"
#include "rcg/support/paths.hpp"
#include "rcg/support/pattern.hpp"
#include "rcg/support/wildcard.hpp"

namespace rcg::mentions {
namespace {

constexpr std::size_t kLongestPath = 300;

using WordSet = std::unordered_set<std::string_view>;

WordSet set_of(std::string_view row) { return {words("paths", row).begin(), words("paths", row).end()}; }

bool has_extension_in(const WordSet& extensions, std::string_view path) {
  const std::string extension = extension_of(path);
  return !extension.empty() && extensions.contains(std::string_view(extension).substr(1));
}

bool has_folder_in(const WordSet& names, std::string_view path) {
  for (auto slash = path.find('/'); slash != std::string_view::npos; slash = path.find('/')) {
    if (names.contains(path.substr(0, slash))) return true;
    path.remove_prefix(slash + 1);
  }
  return false;
}

// Whether one of the row's words stands in `path` with no letter beside it, other than a plural's.
bool has_word_in(std::string_view row, std::string_view path, bool or_plural) {
  const std::string lower = ascii_lower(path);
  return std::ranges::any_of(words("paths", row), [&](std::string_view word) {
    for (auto at = lower.find(word); at != std::string::npos; at = lower.find(word, at + 1)) {
      const std::size_t end = at + word.size() + (or_plural && lower[at + word.size()] == 's' ? 1 : 0);
      if ((at == 0 || !is_alpha(lower[at - 1])) && !is_alpha(lower[end])) return true;
    }
    return false;
  });
}

// The size of the "HTML", "Parser" or "parser" with which `text` starts, or 0.
std::size_t first_word_size(std::string_view text) {
  const auto* const capitals = std::ranges::find_if_not(text, is_upper);
  const auto* const end = std::find_if_not(capitals, text.end(), is_lower);
  return static_cast<std::size_t>((end != capitals && capitals - text.begin() > 1 ? capitals - 1 : end) - text.begin());
}

bool is_stand_in_word(std::string_view word) {
  static const WordSet stand_ins = set_of("stand-ins");
  if (stand_ins.contains(ascii_lower(word))) return true;
  if (!word.starts_with("my") && !word.starts_with("new")) return false;
  static const Pattern mine(R"(\A(?:my(?!sql|py)|new(?!s|line|er|est))[a-z]{3})");
  return mine.is_in(word);
}

Mention::Trait role_among_copies(const Site& site, std::string_view word) {
  constexpr std::size_t kWidestGap = 4;
  const std::size_t start = offset_in(site.text, word);
  const auto is_beside = [&](Cue before, Cue after) {
    return site.cues.has_just_before(before, start, kWidestGap) ||
           site.cues.has_just_after(after, start + word.size(), kWidestGap);
  };
  if (is_beside(Cue::copy_before, Cue::copy_after)) return Mention::Trait::copy;
  return is_beside(Cue::original_before, Cue::original_after) ? Mention::Trait::original : Mention::Trait::none;
}

// A link is to be followed, whatever the sentence goes on to say.
Mention::Stance stance_of_link(const Site& site, std::string_view target, Mention::Stance as_of_any_path) {
  const std::string_view before = site.prose_before(target);
  const bool is_example = site.cues.has_between(Cue::illustrating_context, 0, before.size()) ||
                          has_text(before, "\"") || has_text(before, "“");
  // Cursor writes such a link for a file that was picked from the project.
  if (target.starts_with("mdc:") && site.around.stance != Mention::Stance::dismissed && !is_example)
    return Mention::Stance::asserted;
  if (site.around.stance != Mention::Stance::asserted || site.cues.has(Cue::to_come)) return as_of_any_path;
  return is_example || site.prose_after(target).ends_with('"') ? Mention::Stance::loose : Mention::Stance::asserted;
}

bool starts_with_host(std::string_view path) {
  constexpr std::string_view kDomains[] = {".com", ".org", ".net", ".io", ".dev", ".ai"};
  const std::string_view first = path.substr(0, path.find('/'));
  const auto dot = first.rfind('.');
  return first != path && dot != std::string_view::npos && dot > 0 && contains(kDomains, first.substr(dot));
}

bool looks_like_path(std::string_view path, Mention::Form form) {
  if (form == Mention::Form::link || has_known_extension(path) || has_text(path, "/")) return true;
  if (form != Mention::Form::code) return false;
  return path.starts_with('.') || (is_upper(path.front()) && path.ends_with("file")) || has_text(path, "-");
}

}  // namespace

bool has_known_extension(std::string_view path) {
  static const WordSet extensions = set_of("extensions");
  return has_extension_in(extensions, path);
}

bool is_source_code(std::string_view path) {
  static const WordSet extensions = set_of("code extensions");
  return has_extension_in(extensions, path);
}

bool is_made_locally(std::string_view path) {
  static const WordSet products = set_of("products");
  const std::string_view name = name_of_file(path);
  return has_folder_in(products, path) || products.contains(name) || has_text(name, ".local") ||
         has_text(path, "generated");
}

bool is_conventional_file(std::string_view path) {
  const auto& names = words("paths", "conventional files");
  // An extension alone is a kind of file.
  return path.starts_with('.') ? contains(names, path) : fits_any(names, path);
}

bool is_retired(std::string_view path) { return has_word_in("graveyards", path, false); }

bool is_record(std::string_view path) {
  static const Pattern date(R"(\d{4}-\d\d-\d\d)");
  return has_word_in("records", path, true) || date.is_in(path) || is_retired(path);
}

bool is_third_party(std::string_view path) {
  static const WordSet vendored = set_of("third parties");
  return has_folder_in(vendored, path);
}

bool is_sample(std::string_view path) {
  static const WordSet samples = set_of("samples");
  return has_folder_in(samples, path) || is_third_party(path);
}

bool is_on_the_machine(std::string_view path) {
  return path.starts_with('/') && contains(words("paths", "system folders"), split(path, '/')[1]);
}

bool is_stand_in(std::string_view path) {
  if (has_text(path, "[")) return true;
  while (!path.empty()) {
    const std::size_t size = first_word_size(path);
    if (size > 0 && is_stand_in_word(path.substr(0, size))) return true;
    path.remove_prefix(std::max<std::size_t>(size, 1));
  }
  return false;
}

Mention* read_path(const Site& site, std::string_view word, Mention::Form form) {
  const bool is_plain_word = std::ranges::all_of(word, is_word_part);
  if (word.size() > kLongestPath || (is_plain_word && form != Mention::Form::link && !word.ends_with("file")))
    return nullptr;
  // The path, and then a line number, an anchor, a member or a placeholder.
  static const Pattern shape(
      R"(\A(?:mdc:|@(?=[\w.][^ ]*\.md))?((?:\.?/)?((?:\.\.?/)*[\w.\x80-\xff][\w.+\x80-\xff-]*(?:/[\w.@+\x80-\xff-]+)*/?)))"
      R"((?:\z|[#?].*|:(?!/)[\w:,.()-]*\z|(?<=/)([<{*\[$].*)))");
  const auto match = shape.find(word);
  if (!match) return nullptr;
  std::string_view written = (*match)[1];
  std::string_view name = (*match)[2];
  const bool is_pattern = !(*match)[3].empty() || name.ends_with("/...");
  if (name.ends_with("/...")) {
    name.remove_suffix(3);
    written.remove_suffix(3);
  }
  if (std::ranges::none_of(name, is_alpha) || has_text(name, "...") || has_text(name, "…") ||
      !looks_like_path(name, form))
    return nullptr;
  if (starts_with_host(name) || is_on_the_machine(written)) return nullptr;
  // Without an extension it is a route, or a command of the agent.
  if (written.starts_with('/') && !has_known_extension(name) && (!name.ends_with('/') || name.starts_with("api/")))
    return nullptr;
  const bool is_from_root = written.starts_with('/');
  const bool is_marked = word.starts_with('@') || form == Mention::Form::link;
  Mention& path = site.add(Mention::Kind::path, is_from_root && is_marked ? Mention::Form::code : form, name, written);
  path.folders = site.around.folders;
  path.trait = role_among_copies(site, word);
  if (form == Mention::Form::link) path.stance = stance_of_link(site, word, path.stance);
  if (is_pattern || is_stand_in(name)) doubt(path);
  if (has_text(name, "_name/") || has_text(name, "-name/")) doubt(path, Mention::Stance::loose);
  return &path;
}

}  // namespace rcg::mentions
