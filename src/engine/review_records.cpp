#include <algorithm>

#include "engine/review_records.hpp"

#include "rcg/config/limits.hpp"

namespace rcg::engine {

config::Reviews ReviewRecords::of(const Input& input) {
  config::Reviews reviews;
  const auto is_record = [](std::string_view path, EntryKind kind) {
    return kind == EntryKind::file && path.ends_with(".yaml");
  };
  for (const FileEntry& entry : input.files->list(is_record, std::string(config::reviews_folder)).entries)
    add(*input.files, entry, entry.path, reviews);
  if (!input.personal_reviews) return reviews;
  const PersonalReviews& personal = *input.personal_reviews;
  const std::unique_ptr<FileSet> files = folder_files(personal.folder);
  for (const FileEntry& entry : files->list(is_record).entries)
    add(*files, entry, personal.folder / entry.path, reviews);
  // Once a file is shared, it needs a reading that the team can see.
  std::erase_if(reviews.readings, [&](const config::Reading& reading) {
    return std::ranges::any_of(reading.untracked,
                               [&](const std::string& path) { return personal.tracked->find(path).has_value(); });
  });
  return reviews;
}

void ReviewRecords::add(FileSet& files, const FileEntry& entry, const std::string& path, config::Reviews& reviews) {
  auto known = parsed_.find({path, entry.blob});
  if (known == parsed_.end()) {
    const std::optional<std::string> bytes = files.read(entry, config::largest_file);
    if (!bytes) throw config::SettingsError(path + ": this file is larger than 1 MiB");
    known = parsed_.emplace(std::pair(path, entry.blob), config::parse_record(*bytes, path)).first;
  }
  reviews.add(known->second);
}

}  // namespace rcg::engine
