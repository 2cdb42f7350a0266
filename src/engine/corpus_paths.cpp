#include "rcg/engine/corpus_paths.hpp"

#include <algorithm>

#include "rcg/formats/resolve.hpp"
#include "rcg/support/error.hpp"
#include "rcg/support/paths.hpp"

namespace rcg::engine {
namespace {

// Notes what is looked for.
class WatchedFiles : public FileSet {
 public:
  WatchedFiles(FileSet& files, CorpusPaths& watched) : files_(files), watched_(watched) {}

  ObjectFormat object_format() const override { return files_.object_format(); }

  Listing list(const EntryFilter& filter, const std::string& folder, SubtreeMemo* memo) override {
    // A symlink's target has been looked up by now. Any other search is for a glob, which tells more exactly.
    if (watched_.paths.contains(folder)) watched_.folders.insert(folder);
    return files_.list(filter, folder, memo);
  }

  std::optional<FileEntry> find(const std::string& path) override {
    watched_.paths.insert(path);
    return files_.find(path);
  }

  std::optional<std::string> read(const FileEntry& entry, std::size_t max_bytes) override {
    return files_.read(entry, max_bytes);
  }

 private:
  FileSet& files_;
  CorpusPaths& watched_;
};

}  // namespace

bool CorpusPaths::cover(const std::string& path) const {
  return formats::is_candidate(path) || paths.contains(path) || config::matches(included, path) ||
         std::ranges::any_of(folders, [&](const std::string& folder) { return is_below(path, folder); });
}

bool CorpusPaths::cover_any(const std::vector<std::string>& changed) const {
  return std::ranges::any_of(changed, [&](const std::string& path) { return cover(path); });
}

CorpusPaths corpus_paths_of(FileSet& files, SubtreeMemo& memo, const ReadHeader& header_of) {
  CorpusPaths watched;
  WatchedFiles watched_files(files, watched);
  formats::FileLookup source(watched_files, &memo);
  config::Policy policy;
  // A commit is analysed without whichever of its settings are invalid, and that analysis says so.
  const auto if_valid = [](const auto& read) {
    try {
      read();
    } catch (const Error&) {
      return;
    }
  };
  if_valid([&] { policy.config = formats::read_settings(source).config; });
  if_valid([&] { formats::read_accepted(source, policy); });
  const config::Config& config = policy.config;
  for (const auto* patterns : {&config.include, &config.constitution}) {
    for (const config::PathPattern& pattern : *patterns) {
      watched.included.globs.insert(watched.included.globs.end(), pattern.globs.begin(), pattern.globs.end());
    }
  }
  formats::resolve(source, config, [&](std::string_view format, const FileEntry& entry) {
    formats::Header header = header_of(format, entry, source);
    if (header.content == formats::Header::Content::rules) watched.named.add(header.mentions);
    return header;
  });
  return watched;
}

CorpusPaths CorpusPathFinder::paths_of(FileSet& files) {
  return corpus_paths_of(files, subtrees_,
                         [&](std::string_view format, const FileEntry& entry, formats::FileLookup& source) {
                           const auto [header, is_new] = headers_.try_emplace({entry.blob, std::string(format)});
                           if (is_new) header->second = formats::parse(format, source.read(entry)).header;
                           return header->second;
                         });
}

}  // namespace rcg::engine
