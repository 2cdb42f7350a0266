#include "lsp/text.hpp"

#include <algorithm>
#include <cstdint>

#include "rcg/support/text.hpp"
#include "rcg/support/utf8.hpp"

namespace rcg::lsp {

Text::Text(std::string bytes, Encoding encoding) : bytes_(std::move(bytes)), encoding_(encoding) {
  std::size_t start = 0;
  for (std::size_t at = 0; at < bytes_.size(); ++at) {
    if (bytes_[at] != '\n' && bytes_[at] != '\r') continue;
    lines_.push_back({start, at});
    if (bytes_[at] == '\r' && bytes_[at + 1] == '\n') ++at;
    start = at + 1;
  }
  lines_.push_back({start, bytes_.size()});
}

std::string_view Text::line_break() const {
  return lines_.size() > 1 ? bytes_in({lines_[0].end, lines_[1].start}) : "\n";
}

Span Text::line(int number) const {
  const auto index = static_cast<std::size_t>(std::max(number, 1) - 1);
  if (index >= lines_.size()) return {bytes_.size(), bytes_.size()};
  return index == 0 && bytes_.starts_with(kByteOrderMark) ? Span{kByteOrderMark.size(), lines_[0].end} : lines_[index];
}

int Text::line_at(std::size_t offset) const {
  return static_cast<int>(std::ranges::upper_bound(lines_, offset, {}, &Span::start) - lines_.begin());
}

std::size_t Text::offset_of(int line_number, int column) const {
  Span rest = line(line_number);
  for (; column > 1 && rest.start < rest.end; --column) rest.start += first_character(bytes_in(rest)).size;
  return rest.start;
}

Span Text::lines(int first, int last) const {
  Span span{line(first).start, line(std::max(first, last)).end};
  while (span.start < span.end && is_space(bytes_[span.end - 1])) --span.end;
  while (span.start < span.end && is_space(bytes_[span.start])) ++span.start;
  return span;
}

Span Text::span_of(const Statement& statement) const {
  const Place& place = statement.place;
  // An entry's text is not its source, which may quote or fold it.
  if (statement.kind == StatementKind::entry) return lines(place.line, place.end_line);
  const std::size_t start = offset_of(place.line, statement.column);
  return {start, std::max(start, offset_of(place.end_line, statement.end_column + 1))};
}

std::size_t Text::width_of(std::size_t character_bytes) const {
  if (encoding_ == Encoding::utf8) return character_bytes;
  return character_bytes == 4 ? 2 : 1;
}

std::size_t Text::offset_of(const Json& position) const {
  const auto index = position.at("line").get<std::uint64_t>();
  const auto column = position.at("character").get<std::uint64_t>();
  if (index >= lines_.size()) return bytes_.size();
  Span rest = lines_[index];
  for (std::uint64_t width = 0; width < column && rest.start < rest.end;) {
    const std::size_t size = first_character(bytes_in(rest)).size;
    rest.start += size;
    width += width_of(size);
  }
  return rest.start;
}

Span Text::span_of_range(const Json& range) const {
  const std::size_t start = offset_of(range.at("start"));
  return {start, std::max(start, offset_of(range.at("end")))};
}

Json Text::position_of(std::size_t offset) const {
  const auto index = static_cast<std::size_t>(line_at(offset) - 1);
  std::size_t width = 0;
  for (Span rest{lines_[index].start, offset}; rest.start < rest.end;) {
    const std::size_t size = first_character(bytes_in(rest)).size;
    rest.start += size;
    width += width_of(size);
  }
  return {{"line", index}, {"character", width}};
}

Json Text::range_of(Span span) const { return {{"start", position_of(span.start)}, {"end", position_of(span.end)}}; }

}  // namespace rcg::lsp
