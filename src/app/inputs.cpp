#include "app/inputs.hpp"

#include <algorithm>

#include "app/file_source.hpp"
#include "rcg/support/error.hpp"

namespace rcg::app {
namespace {

class WatchedSource : public FileSource {
 public:
  WatchedSource(FileSet& files, SubtreeMemo& memo, Inputs& inputs) : FileSource(files, memo, ""), inputs_(inputs) {}

  std::optional<formats::Entry> find(const std::string& path) override {
    inputs_.paths.insert(path);
    return FileSource::find(path);
  }

  std::vector<formats::Entry> below(const std::string& folder,
                                    const std::function<bool(std::string_view)>& wanted) override {
    // A symlink's target has been looked up by now. Any other search is for a glob, which tells more exactly.
    if (inputs_.paths.contains(folder)) inputs_.folders.insert(folder);
    return FileSource::below(folder, wanted);
  }

 private:
  Inputs& inputs_;
};

}  // namespace

bool Inputs::cover(const std::string& path) const {
  return formats::is_candidate(path) || paths.contains(path) || config::matches(included, path) ||
         std::ranges::any_of(folders, [&](const std::string& folder) { return path.starts_with(folder + '/'); });
}

bool Inputs::cover_any(const std::vector<std::string>& changed) const {
  return std::ranges::any_of(changed, [&](const std::string& path) { return cover(path); });
}

Inputs InputFinder::inputs_of(FileSet& files) {
  Inputs inputs;
  WatchedSource source(files, *this, inputs);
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
      inputs.included.globs.insert(inputs.included.globs.end(), pattern.globs.begin(), pattern.globs.end());
    }
  }
  formats::resolve(source, config, [&](std::string_view format, const formats::Entry& entry) {
    const auto [header, is_new] = headers_.try_emplace({entry.blob, std::string(format)});
    if (is_new) header->second = formats::parse(format, source.read(entry)).header;
    return header->second;
  });
  return inputs;
}

std::optional<std::vector<FileEntry>> InputFinder::get(const std::string& tree, const std::string& path) {
  const auto known = subtrees_.find({tree, path});
  return known == subtrees_.end() ? std::nullopt : std::optional(known->second);
}

void InputFinder::put(const std::string& tree, const std::string& path, const std::vector<FileEntry>& entries) {
  subtrees_[{tree, path}] = entries;
}

}  // namespace rcg::app
