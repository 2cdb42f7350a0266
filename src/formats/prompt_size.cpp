#include "rcg/formats/prompt_size.hpp"

#include <algorithm>

#include "formats/markdown/fences.hpp"
#include "formats/size_caps.hpp"

namespace rcg::formats {
namespace {

// Of the comments that start a line, outside code.
std::size_t bytes_in_block_comments(std::string_view text) {
  std::size_t bytes = 0;
  std::optional<Fence> open;
  while (!text.empty()) {
    std::size_t size = std::min(text.find('\n'), text.size() - 1) + 1;
    const std::string_view line = trim(text.substr(0, size));
    if (const auto fence = to_fence(line)) {
      if (!open) {
        open = fence;
      } else if (fence->character == open->character && fence->size >= open->size && fence->language.empty()) {
        open.reset();
      }
    } else if (!open && line.starts_with("<!--")) {
      const std::size_t close = text.find("-->");
      if (close == std::string_view::npos) break;
      size = close + 3;
      bytes += size;
    }
    text.remove_prefix(size);
  }
  return bytes;
}

}  // namespace

PromptSize size_in_prompt(FileLookup& source, const std::vector<RuleFile>& files, const RuleFile& file,
                          const Load& load) {
  if (!load.in_prompt || file.bytes == 0) return {};
  const Profile& profile = profile_of(load.agent);
  const auto text = [&] { return source.read({file.path, EntryKind::file, file.blob}); };
  if (load.cut_at > 0) {
    const AgentSettings settings = read_agent_settings(source, load.agent);
    const std::size_t kept = CapOnFiles(profile, settings, files).part_kept(load, text()).size();
    return {kept, file.bytes - kept};
  }
  if (!profile.drops_comments || file.task || load.followed) return {file.bytes};
  return {file.bytes - bytes_in_block_comments(text())};
}

}  // namespace rcg::formats
