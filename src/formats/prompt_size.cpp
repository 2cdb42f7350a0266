#include "rcg/formats/prompt_size.hpp"

#include <algorithm>

#include "formats/agent_settings.hpp"
#include "formats/markdown/fences.hpp"
#include "formats/profile.hpp"
#include "rcg/support/paths.hpp"
#include "rcg/support/utf8.hpp"

namespace rcg::formats {
namespace {

std::size_t bytes_higher_in_chain(const std::vector<RuleFile>& files, const Load& load) {
  const auto is_higher = [&](const Load& other) {
    return other.agent == load.agent && other.seat.name == load.seat.name && other.seat.folder != load.seat.folder &&
           is_below(load.seat.folder, other.seat.folder);
  };
  std::size_t bytes = 0;
  for (const RuleFile& file : files) bytes += std::ranges::any_of(file.loads, is_higher) ? file.bytes : 0;
  return bytes;
}

std::size_t bytes_of_first_characters(std::string_view text, std::size_t count) {
  std::size_t bytes = 0;
  for (; count > 0 && bytes < text.size(); --count) bytes += first_character(text.substr(bytes)).size;
  return bytes;
}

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
    const SizeCap& cap = profile.cap;
    std::size_t room = read_agent_settings(source, load.agent).cap.value_or(cap.limit);
    if (cap.whole_chain) room -= std::min(room, bytes_higher_in_chain(files, load));
    if (cap.unit == SizeCap::Unit::characters) room = bytes_of_first_characters(text(), room);
    room = std::min(room, file.bytes);
    return {room, file.bytes - room};
  }
  if (!profile.drops_comments || file.task || load.followed) return {file.bytes};
  return {file.bytes - bytes_in_block_comments(text())};
}

}  // namespace rcg::formats
