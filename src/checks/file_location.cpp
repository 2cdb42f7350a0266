// One file is said to be in two folders: `docs/design/TOKENS.md` and `design/guides/TOKENS.md`.

#include <filesystem>

#include "checks/check.hpp"
#include "checks/folders.hpp"

namespace rcg::checks {
namespace {

// A path from the home folder, or up from a nested file, is whole. The other can be its end, but no more than that.
bool is_anchored_apart(const ClaimRef& anchored, const ClaimRef& other) {
  const std::string& ours = anchored.get<Placement>().folders.front();
  const std::string& theirs = other.get<Placement>().folders.front();
  if (has_text(ours, "~/")) return !has_text(theirs, "~/") && !theirs.starts_with('/');
  if (!ours.starts_with("../") || theirs.starts_with('.') || anchored.file().seats.empty()) return false;
  const std::string whole =
      (std::filesystem::path(anchored.file().path).parent_path() / ours).lexically_normal().generic_string();
  return !whole.starts_with("..") && !whole.ends_with(theirs);
}

}  // namespace

Candidates file_location(const Input& input) {
  ClaimRefs claims = input.claims<Placement>();
  std::erase_if(claims, [](const ClaimRef& ref) { return !ref.get<Placement>().is_file; });
  const auto name_of = [](const ClaimRef& ref) { return ref.get<Placement>().thing; };
  const auto folder_of = [](const ClaimRef& ref) { return ref.get<Placement>().folders.front(); };
  // Every folder may have its `index.ts`, but a name of several words is mostly one file's.
  const auto is_distinctive = [](std::string_view name) {
    name = name.substr(0, name.find('.'));
    const auto hump = std::ranges::adjacent_find(name, [](char a, char b) { return is_lower(a) && is_upper(b); });
    return name.find_first_of("-_", 2) < name.size() - 2 || hump != name.end();
  };
  std::erase_if(claims, [&](const ClaimRef& ref) { return !is_distinctive(name_of(ref)); });
  Candidates found;
  for_each_difference(claims, name_of, folder_of, [&](const ClaimRef& a, const ClaimRef& b) {
    const auto is_elided = [&](const ClaimRef& ref) { return has_text(folder_of(ref), "..."); };
    const bool is_in_view = &a.file() == &b.file() && (a.file().task || a.statement().section == b.statement().section);
    // `api/` may be short for `shop-api/src/`, or lie below a folder that the text is about.
    const auto is_short_for = [&](const ClaimRef& brief, const ClaimRef& whole) {
      return has_text(folder_of(whole), '-' + folder_of(brief)) ||
             (std::ranges::count(folder_of(brief), '/') == 1 && !folder_of(brief).starts_with('.') &&
              std::ranges::count(folder_of(whole), '/') > 2);
    };
    const auto names_both = [&](const ClaimRef& one, const ClaimRef& other) {
      return has_text(one.statement().text, '`' + folder_of(other) + name_of(other));
    };
    if (is_in_view || names_both(a, b) || names_both(b, a) || is_short_for(a, b) || is_short_for(b, a) ||
        is_elided(a) || is_elided(b) ||
        (may_be_one_folder(folder_of(a), folder_of(b)) && !is_anchored_apart(a, b) && !is_anchored_apart(b, a)))
      return;
    Candidate& candidate = found.emplace_back(candidate_of(
        a, b, FindingType::implicit_contradiction,
        fmt::format("They place `{}` in two folders: `{}` against `{}`.", name_of(a), folder_of(a), folder_of(b))));
    candidate.overlap = Overlap::settled;
    candidate.topic = fmt::format("{} {}", folder_of(a), folder_of(b));
  });
  return found;
}

}  // namespace rcg::checks
