#include "review/lines.hpp"

#include "rcg/config/input.hpp"
#include "rcg/review/keys.hpp"
#include "rcg/support/text.hpp"

namespace rcg::review {

std::vector<std::string> lines_of(FileSet& files, const std::string& path) {
  const std::optional<FileEntry> entry = files.find(path);
  if (!entry || entry->kind != EntryKind::file) return {};
  try {
    const std::string text = config::decode_text(files.read(*entry, kLargestLoadedFile).value_or(""));
    const std::vector<std::string_view> lines = split(text, '\n');
    return {lines.begin(), lines.end()};
  } catch (const config::InputError&) {
    return {};
  }
}

std::string key_of_line(const std::string& line) { return key_of(unwrapped(line)); }

}  // namespace rcg::review
