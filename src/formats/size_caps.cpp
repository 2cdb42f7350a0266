#include "formats/size_caps.hpp"

#include <fmt/format.h>

#include "rcg/support/paths.hpp"
#include "rcg/support/tokens.hpp"
#include "rcg/support/utf8.hpp"

namespace rcg::formats {
namespace {

// About 10,000 tokens.
constexpr std::size_t large_prompt_bytes = 40'000;

// The line of the first text that is not `kept`, or 0 if only white space is left.
int first_line_after(std::string_view kept, std::string_view text) {
  const auto* const lost = std::find_if_not(text.begin() + kept.size(), text.end(), is_space);
  return lost == text.end() ? 0 : 1 + static_cast<int>(std::count(text.begin(), lost, '\n'));
}

Diagnostic cut_warning(const Profile& profile, const CapOnFiles& cap, const RuleFile& file, const Load& load) {
  const auto amount =
      fmt::format("{} {}", cap.limit(), profile.cap.unit == SizeCap::Unit::bytes ? "bytes" : "characters");
  const std::size_t spent = cap.spent_before(load);
  const auto cause = spent == 0 ? fmt::format("it reads {} of a file", amount)
                                : fmt::format("started in this folder, it reads {} in all, and the files above hold {}",
                                              amount, spent);
  return {
      {file.path, load.cut_at, load.cut_at},
      "truncated",
      Level::warning,
      fmt::format("{} does not see the rules from here on: {}. {}", profile.agent.title, cause, profile.cap.advice)};
}

void apply_cap(FileLookup& source, Loader& loader, const Profile& profile, std::vector<RuleFile>& files,
               std::vector<Diagnostic>& diagnostics) {
  const CapOnFiles cap(profile, loader.settings_of(profile), files);
  for (RuleFile& file : files) {
    for (Load& load : file.loads) {
      if (load.agent != profile.agent.name || file.bytes == 0) continue;
      if (cap.spent_before(load) + file.bytes <= cap.limit() || !cap.holds_for(load)) continue;
      const std::string text = source.read({file.path, EntryKind::file, file.blob});
      load.cut_at = first_line_after(cap.part_kept(load, text), text);
      if (load.cut_at > 0 && loader.is_in_use(profile)) diagnostics.push_back(cut_warning(profile, cap, file, load));
    }
  }
}

}  // namespace

CapOnFiles::CapOnFiles(const Profile& profile, const AgentSettings& settings, const std::vector<RuleFile>& files)
    : profile_(profile), settings_(settings) {
  if (!profile.cap.whole_chain) return;
  for (const RuleFile& file : files) {
    for (const Load& load : file.loads) {
      if (holds_for(load)) bytes_by_folder_[load.seat.folder] += file.bytes;
    }
  }
}

bool CapOnFiles::holds_for(const Load& load) const {
  if (load.agent != profile_.agent.name || !load.in_prompt || load.followed) return false;
  const auto location = locate(load.entry);
  return (location && lists(profile_.cap.where, location->where)) || settings_.names(load.entry);
}

std::size_t CapOnFiles::spent_before(const Load& load) const {
  if (bytes_by_folder_.empty()) return 0;
  std::size_t spent = 0;
  for (std::string folder = load.seat.folder; !folder.empty();) {
    folder = folder_of(folder);
    if (const auto above = bytes_by_folder_.find(folder); above != bytes_by_folder_.end()) spent += above->second;
  }
  return spent;
}

std::string_view CapOnFiles::part_kept(const Load& load, std::string_view text) const {
  std::size_t room = limit() - std::min(limit(), spent_before(load));
  if (profile_.cap.unit == SizeCap::Unit::bytes) return text.substr(0, room);
  std::size_t bytes = 0;
  for (; room > 0 && bytes < text.size(); --room) bytes += first_character(text.substr(bytes)).size;
  return text.substr(0, bytes);
}

void apply_size_caps(FileLookup& source, Loader& loader, bool is_asked, std::vector<RuleFile>& files,
                     std::vector<Diagnostic>& diagnostics) {
  for (const Profile* profile : loader.profiles()) {
    if (profile->cap.limit > 0) apply_cap(source, loader, *profile, files, diagnostics);
  }
  for (const auto& [agent, bytes] : always_loaded_bytes(files)) {
    const Profile& profile = profile_of(agent);
    if (!loader.is_in_use(profile) || (!is_asked && bytes < large_prompt_bytes)) continue;
    diagnostics.push_back({{},
                           "always_loaded",
                           Level::note,
                           fmt::format("the files that {} loads for every task hold {} bytes, about {} tokens",
                                       profile.agent.title, bytes, tokens_in(bytes))});
  }
}

}  // namespace rcg::formats
