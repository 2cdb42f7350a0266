#include <algorithm>
#include <unordered_set>

#include "mentions/site.hpp"
#include "mentions/words.hpp"
#include "rcg/mentions/mentions.hpp"
#include "rcg/support/paths.hpp"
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

bool has_part_in(const WordSet& names, std::string_view path) {
  return std::ranges::any_of(split(path, '/'), [&](std::string_view part) { return names.contains(part); });
}

Mention::Trait role_among_copies(const Site& site, std::string_view word) {
  const auto before = [](std::string_view row) { return Pattern(any_word("copies", row) + R"([\W\x1a]{0,4}\z)"); };
  const auto after = [](std::string_view row) { return Pattern(R"(\A\W{0,4})" + any_word("copies", row)); };
  static const Pattern original_before = before("original before");
  static const Pattern original_after = after("original after");
  static const Pattern copy_before = before("copy before");
  static const Pattern copy_after = after("copy after");
  if (copy_before.is_in(site.prose_before(word)) || copy_after.is_in(site.prose_after(word)))
    return Mention::Trait::copy;
  return original_before.is_in(site.prose_before(word)) || original_after.is_in(site.prose_after(word))
             ? Mention::Trait::original
             : Mention::Trait::none;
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
  return has_part_in(products, path) || has_text(name_of_file(path), ".local") || has_text(path, "generated");
}

bool is_conventional_file(std::string_view path) {
  const auto& names = words("paths", "conventional files");
  // An extension alone is a kind of file.
  return path.starts_with('.') ? contains(names, path) : fits_any(names, path);
}

bool is_retired(std::string_view path) {
  static const Pattern graveyard("(?i)(?<![a-z])" + Pattern::any_of(words("paths", "graveyards")) + "(?![a-z])");
  return graveyard.is_in(path);
}

bool is_record(std::string_view path) {
  static const Pattern record("(?i)(?<![a-z])" + Pattern::any_of(words("paths", "records")) +
                              R"(s?(?![a-z])|\d{4}-\d\d-\d\d)");
  return record.is_in(path) || is_retired(path);
}

bool is_third_party(std::string_view path) {
  static const WordSet vendored = set_of("third parties");
  return has_part_in(vendored, folder_of(path));
}

bool is_sample(std::string_view path) {
  static const WordSet samples = set_of("samples");
  return has_part_in(samples, folder_of(path)) || is_third_party(path);
}

bool is_on_the_machine(std::string_view path) {
  return path.starts_with('/') && contains(words("paths", "system folders"), split(path, '/')[1]);
}

bool is_stand_in(std::string_view path) {
  static const Pattern word("[A-Z]+(?![a-z])|[A-Z]?[a-z]+");
  static const Pattern mine(R"(\A(?:my(?!sql|py)|new(?!s|line|er|est))[a-z]{3})");
  return has_text(path, "[") || std::ranges::any_of(word.find_all(path), [](const Pattern::Match& match) {
           return contains(words("paths", "stand-ins"), ascii_lower(match[0])) || mine.is_in(match[0]);
         });
}

Mention* read_path(const Site& site, std::string_view word, Mention::Form form) {
  // The path, and then a line number, an anchor, a member or a placeholder.
  static const Pattern shape(
      R"(\A(?:mdc:|@(?=[\w.][^ ]*\.md))?((?:\.?/)?((?:\.\.?/)*[\w.\x80-\xff][\w.+\x80-\xff-]*(?:/[\w.@+\x80-\xff-]+)*/?)))"
      R"((?:\z|[#?].*|:(?!/)[\w:,.()-]*\z|(?<=/)([<{*\[$].*)))");
  const auto match = word.size() > kLongestPath ? std::nullopt : shape.find(word);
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
  static const Pattern host(R"(\A[\w.-]+\.(?:com|org|net|io|dev|ai)/)");
  if (host.is_in(name) || is_on_the_machine(written)) return nullptr;
  // Without an extension it is a route, or a command of the agent.
  if (written.starts_with('/') && !has_known_extension(name) && (!name.ends_with('/') || name.starts_with("api/")))
    return nullptr;
  const bool is_from_root = written.starts_with('/');
  const bool is_marked = word.starts_with('@') || form == Mention::Form::link;
  Mention& path = site.add(Mention::Kind::path, is_from_root && is_marked ? Mention::Form::code : form, name, written);
  path.folders = site.around.folders;
  path.trait = role_among_copies(site, word);
  // A link is to be followed, whatever the sentence goes on to say.
  static const Pattern example(any_word("context", "illustrating") + "|[\"“]");
  static const Pattern to_come(any_word("stance", "to come"));
  if (form == Mention::Form::link && site.around.stance == Mention::Stance::asserted && !to_come.is_in(site.prose))
    path.stance = example.is_in(site.prose_before(word)) || site.prose_after(word).ends_with('"')
                      ? Mention::Stance::loose
                      : Mention::Stance::asserted;
  // Cursor writes such a link for a file that was picked from the project.
  if (form == Mention::Form::link && word.starts_with("mdc:") && site.around.stance != Mention::Stance::dismissed &&
      !example.is_in(site.prose_before(word)))
    path.stance = Mention::Stance::asserted;
  if (is_pattern || is_stand_in(name)) doubt(path);
  if (has_text(name, "_name/") || has_text(name, "-name/")) doubt(path, Mention::Stance::loose);
  return &path;
}

}  // namespace rcg::mentions
