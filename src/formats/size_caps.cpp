#include "formats/size_caps.hpp"

#include <fmt/format.h>

#include "rcg/support/paths.hpp"
#include "rcg/support/tokens.hpp"

namespace rcg::formats {
namespace {

// About 10,000 tokens.
constexpr std::size_t large_prompt_bytes = 40'000;

struct CappedLoad {
  const RuleFile* file;
  Load* load;
};

// The line in which `budget` runs out, or 0 if only white space is left by then.
int line_past(std::string_view bytes, std::size_t budget, SizeCap::Unit unit) {
  int line = 1;
  for (std::size_t used = 0; const char c : bytes) {
    const bool is_continuation = (c & 0xC0) == 0x80;
    if (unit == SizeCap::Unit::bytes || !is_continuation) ++used;
    if (used > budget && !is_space(c)) return line;
    if (c == '\n') ++line;
  }
  return 0;
}

std::vector<CappedLoad> loads_under_cap(Loader& loader, const Profile& profile, std::vector<RuleFile>& files) {
  std::vector<CappedLoad> capped;
  for (RuleFile& file : files) {
    for (Load& load : file.loads) {
      if (load.agent != profile.agent.name || !load.in_prompt || load.followed) continue;
      const auto location = locate(load.entry);
      const bool is_listed = location && contains(split_words(profile.cap.where), location->where);
      if (is_listed || loader.is_named_in_settings(profile, load.entry)) capped.push_back({&file, &load});
    }
  }
  return capped;
}

// What the files in the folders above have spent.
std::size_t spent_above(const Load& load, const std::vector<CappedLoad>& capped) {
  std::size_t spent = 0;
  for (const auto& [file, other] : capped) {
    const std::string& folder = other->seat.folder;
    if (folder != load.seat.folder && load.seat.folder.starts_with(in_folder(folder, ""))) spent += file->bytes;
  }
  return spent;
}

Diagnostic cut_warning(const Profile& profile, std::size_t limit, const CappedLoad& cut, std::size_t spent) {
  const SizeCap& cap = profile.cap;
  const auto amount = fmt::format("{} {}", limit, cap.unit == SizeCap::Unit::bytes ? "bytes" : "characters");
  const auto cause = spent == 0 ? fmt::format("it reads {} of a file", amount)
                                : fmt::format("started in this folder, it reads {} in all, and the files above hold {}",
                                              amount, spent);
  const int line = cut.load->cut_at;
  return {{cut.file->path, line, line},
          "truncated",
          Level::warning,
          fmt::format("{} does not see the rules from here on: {}. {}", profile.agent.title, cause, cap.advice)};
}

void apply_cap(FileLookup& source, Loader& loader, const Profile& profile, std::vector<RuleFile>& files,
               std::vector<Diagnostic>& diagnostics) {
  const std::size_t limit = loader.settings_of(profile).cap.value_or(profile.cap.limit);
  const auto capped = loads_under_cap(loader, profile, files);
  for (const auto& cut : capped) {
    const std::size_t spent = profile.cap.whole_chain ? spent_above(*cut.load, capped) : 0;
    if (cut.file->bytes == 0 || spent + cut.file->bytes <= limit) continue;
    const auto bytes = source.read({cut.file->path, EntryKind::file, cut.file->blob});
    cut.load->cut_at = line_past(bytes, limit - std::min(limit, spent), profile.cap.unit);
    if (cut.load->cut_at > 0 && loader.is_in_use(profile))
      diagnostics.push_back(cut_warning(profile, limit, cut, spent));
  }
}

}  // namespace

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
