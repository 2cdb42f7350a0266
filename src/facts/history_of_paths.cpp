#include <algorithm>
#include <set>

#include "facts/history.hpp"
#include "rcg/facts/likeness.hpp"
#include "rcg/mentions/mentions.hpp"
#include "rcg/support/paths.hpp"

namespace rcg::facts {
namespace {

constexpr std::size_t kMostRivalsForAName = 40;
constexpr std::size_t kMostFilesOfAFolder = 24;
// Git's own bar where the name stays, and a higher one where it does not.
constexpr double kLikenessWhenMoved = 0.5;
constexpr double kLikenessWhenRenamed = 0.7;

// The file or folder on the way to `deleted` that the query may mean, or nothing.
std::string_view part_meant(std::string_view deleted, const PathQuery& query, bool by_tail) {
  for (auto end = deleted.size(); end != std::string_view::npos && end > 0; end = deleted.rfind('/', end - 1)) {
    const std::string_view part = deleted.substr(0, end);
    if (query.is_folder && end == deleted.size()) continue;
    if (by_tail ? is_below(part, query.home) && !mentions::is_third_party(part) && ends_in_path(part, query.tail)
                : contains(query.readings, part))
      return part;
  }
  return {};
}

}  // namespace

// Empty unless exactly one added file can be it.
std::string History::new_path_of(const Change& deletion) {
  const ChangedFile& gone = *deletion.file;
  const std::string& text = text_of(gone, Side::before);
  std::vector<const ChangedFile*> same;
  std::vector<const ChangedFile*> near;
  const auto keeps_name = [&](const ChangedFile* file) { return name_of_file(file->path) == name_of_file(gone.path); };
  for (const ChangedFile& added : steps()[deletion.step].files) {
    if (!added.old_blob.empty()) continue;
    // All empty files are alike.
    if (added.new_blob == gone.old_blob && (!text.empty() || keeps_name(&added))) same.push_back(&added);
    if (keeps_name(&added) || folder_of(added.path) == folder_of(gone.path)) near.push_back(&added);
  }
  if (same.empty() && near.size() <= kMostRivalsForAName) {
    std::ranges::copy_if(near, std::back_inserter(same), [&](const ChangedFile* added) {
      return likeness_of(text, text_of(*added, Side::after)) >=
             (keeps_name(added) ? kLikenessWhenMoved : kLikenessWhenRenamed);
    });
  }
  if (same.size() > 1) std::erase_if(same, std::not_fn(keeps_name));
  return same.size() == 1 ? same.front()->path : "";
}

// Empty unless most of what it ever held went to one folder, and nothing to another.
std::string History::new_folder_of(const std::string& folder, std::size_t step) {
  std::set<std::string> targets;
  std::size_t earlier = 0;
  std::size_t deleted = 0;
  std::size_t followed = 0;
  for (const Change& deletion : deletions_.at(name_of_file(folder))) {
    if (!is_below(deletion.file->path, folder)) continue;
    if (deletion.step != step) {
      ++earlier;
      continue;
    }
    const std::string path = ++deleted <= kMostFilesOfAFolder ? new_path_of(deletion) : "";
    if (path.empty()) continue;
    std::string target = path;
    for (std::size_t depth = split(path_from(folder, deletion.file->path), '/').size(); depth > 0; --depth)
      target = folder_of(target);
    targets.insert(target);
    ++followed;
  }
  const bool is_certain =
      targets.size() == 1 && 2 * followed > std::min(deleted, kMostFilesOfAFolder) && deleted > earlier;
  return is_certain ? *targets.begin() : "";
}

std::optional<Loss> History::loss_of(const PathQuery& query) {
  steps();
  const auto deletions = deletions_.find(name_of_file(query.readings.front()));
  if (deletions == deletions_.end()) return std::nullopt;
  for (const bool by_tail : {false, true}) {
    if (by_tail && query.tail.empty()) break;
    for (const Change& deletion : deletions->second) {
      const std::string lost(part_meant(deletion.file->path, query, by_tail));
      if (lost.empty()) continue;
      return Loss{moment_of(deletion.step), lost,
                  lost == deletion.file->path ? new_path_of(deletion) : new_folder_of(lost, deletion.step)};
    }
  }
  return std::nullopt;
}

}  // namespace rcg::facts
