#include "commands/hook/config_lines.hpp"

#include <algorithm>

#include "rcg/support/text.hpp"
#include "rcg/support/utf8.hpp"

namespace rcg::commands {

ConfigLines::ConfigLines(std::string_view bytes)
    : byte_order_mark_(bytes.starts_with(kByteOrderMark) ? kByteOrderMark : ""),
      line_break_(has_text(bytes, "\r\n") ? "\r\n" : "\n") {
  for (bytes.remove_prefix(byte_order_mark_.size()); !bytes.empty(); bytes.remove_prefix(lines_.back().size()))
    lines_.emplace_back(bytes.substr(0, std::min(bytes.find('\n'), bytes.size() - 1) + 1));
}

std::string_view ConfigLines::line(std::size_t index) const {
  const std::string_view whole = lines_.at(index);
  return whole.substr(0, whole.find_last_not_of("\r\n") + 1);
}

std::string ConfigLines::bytes() const { return byte_order_mark_ + join(lines_, ""); }

void ConfigLines::insert(std::size_t index, const LineBlock& block, std::size_t margin) {
  if (index > 0 && !lines_.at(index - 1).ends_with('\n')) lines_[index - 1] += line_break_;
  for (const std::string& text : block)
    lines_.insert(lines_.begin() + static_cast<std::ptrdiff_t>(index++), std::string(margin, ' ') + text + line_break_);
}

bool ConfigLines::insert_below_key(std::size_t index, const LineBlock& block) {
  const std::string_view key = line(index);
  if (!trim(key.substr(0, key.find(" #"))).ends_with(':')) return false;
  const std::size_t own = key.find_first_not_of(' ');
  const std::size_t next = next_margin(index + 1).value_or(0);
  // A list may stand at the margin of its key.
  const bool has_children = next > own || (next == own && block.front().starts_with('-'));
  insert(index + 1, block, has_children ? next : own + 2);
  return true;
}

bool ConfigLines::erase(const LineBlock& block, std::size_t from) {
  const auto is_line = [](const std::string& own, const std::string& wanted) { return trim(own) == trim(wanted); };
  const auto first = std::search(lines_.begin() + static_cast<std::ptrdiff_t>(from), lines_.end(), block.begin(),
                                 block.end(), is_line);
  if (first == lines_.end()) return false;
  const auto last = first + std::ssize(block);
  if (next_margin(static_cast<std::size_t>(last - lines_.begin())) > first->find_first_not_of(' ')) return false;
  lines_.erase(first, last);
  return true;
}

std::optional<std::size_t> ConfigLines::next_margin(std::size_t index) const {
  for (; index < lines_.size(); ++index) {
    const std::string_view text = trim(lines_[index]);
    if (!text.empty() && !text.starts_with('#')) return lines_[index].find_first_not_of(' ');
  }
  return std::nullopt;
}

}  // namespace rcg::commands
