#include "formats/markdown/lines.hpp"

#include <map>

#include "rcg/support/text.hpp"
#include "rcg/support/utf8.hpp"

namespace rcg::formats {
namespace {

constexpr int tab_stop = 4;
constexpr std::string_view wide_spaces[] = {"\u2002", "\u2003", "\u2007", "\u2009", "\u202f", "\u3000"};
constexpr std::string_view invisibles[] = {"\u200b", kByteOrderMark};
constexpr std::string_view typed_bullets[] = {"•", "◦", "▪", "▫", "‣", "⁃", "●", "○", "■", "·", "・", "\uf0b7"};
constexpr std::string_view typed_dashes[] = {"– ", "— ", "–\t", "−\t", "− "};
constexpr std::string_view typed_boxes[] = {"☐", "□"};

// No prefix is ASCII.
bool skip_any(std::string_view& text, std::span<const std::string_view> prefixes) {
  if (text.empty() || is_ascii(text[0])) return false;
  for (const auto prefix : prefixes) {
    if (!text.starts_with(prefix)) continue;
    text.remove_prefix(prefix.size());
    return true;
  }
  return false;
}

std::string with_plain_indent(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    if (is_space(text.front())) {
      plain += text.front() == '\t' ? '\t' : ' ';
      text.remove_prefix(1);
    } else if (skip_any(text, wide_spaces)) {
      plain += ' ';
    } else if (!skip_any(text, invisibles)) {
      break;
    }
  }
  plain += text;
  return plain;
}

int column_after(char space, int column) {
  return space == '\t' ? column + tab_stop - (column % tab_stop) : column + 1;
}

std::size_t leading(std::string_view text, std::string_view characters) {
  return std::min(text.find_first_not_of(characters), text.size());
}

// The size of "-" or "12." at the start.
std::size_t bare_marker_size(std::string_view text) {
  if (leading(text, "-*+") > 0) return 1;
  const auto digits = leading(text, "0123456789");
  return digits > 0 && digits < 10 && leading(text.substr(digits), ".)") > 0 ? digits + 1 : 0;
}

}  // namespace

std::vector<Line> to_lines(std::string_view text) {
  const auto written = split(text, '\n');
  std::vector<Line> lines;
  lines.reserve(written.size());
  for (const auto line : written) lines.push_back({with_plain_indent(line), static_cast<int>(lines.size()) + 1});
  return lines;
}

int indent_of(std::string_view line) {
  int column = 0;
  for (const char space : line.substr(0, leading(line, " \t"))) column = column_after(space, column);
  return column;
}

std::string_view without_indent(std::string_view line, int columns) {
  for (int column = 0; column < columns && !line.empty() && is_space(line.front()); line.remove_prefix(1)) {
    column = column_after(line.front(), column);
  }
  return line;
}

std::size_t marker_size(std::string_view text) {
  const auto size = bare_marker_size(text);
  const auto spaces = leading(text.substr(size), " \t");
  return size > 0 && spaces > 0 ? size + spaces : 0;
}

std::size_t heading_level(std::string_view text) {
  const auto level = leading(text, "#");
  return level <= 6 && level < text.size() && is_space(text[level]) ? level : 0;
}

std::string with_plain_marker(std::string_view text) {
  const auto after = [](std::string_view marker, std::string_view rest) {
    return std::string(marker).append(" ").append(trim(with_plain_indent(rest)));
  };
  if (skip_any(text, typed_bullets) || skip_any(text, typed_dashes)) return after("-", text);
  if (skip_any(text, typed_boxes)) return after("- [ ]", text);
  const auto marker = text.substr(0, text.starts_with('#') ? leading(text, "#") : bare_marker_size(text));
  const auto rest = text.substr(marker.size());
  if (marker.empty() || rest.empty()) return std::string(text);
  const auto spaced = with_plain_indent(rest);
  const bool lacks_space = marker != "*" && marker != "#" && rest.size() > 1 && is_upper(rest[0]) && is_lower(rest[1]);
  // Five spaces after a bullet would make its text code.
  return lacks_space || spaced != rest || indent_of(rest) > 4 ? after(marker, rest) : std::string(text);
}

bool is_label(std::string_view text) {
  constexpr std::size_t most_words = 6;
  if (text.size() < 2 || marker_size(text) > 0) return false;
  if (text.starts_with("**") && text.find("**", 2) != std::string_view::npos && text.find("**", 2) + 3 >= text.size()) {
    return true;
  }
  const bool starts_afresh = is_upper(text[0]) || text[0] == '*' || !is_ascii(text[0]);
  return starts_afresh && (text.ends_with(':') || text.ends_with(":**") || text.ends_with("：")) &&
         split_words(text).size() <= most_words;
}

std::string blank_code_spans(std::string_view text) {
  std::string blanked(text);
  const auto run_at = [&](std::size_t at) { return leading(text.substr(at), "`"); };
  std::map<std::size_t, std::size_t> last_run;  // of each size, so that no search is in vain
  for (auto at = text.find('`'); at != std::string_view::npos; at = text.find('`', at + run_at(at)))
    last_run[run_at(at)] = at;
  for (auto open = text.find('`'); open != std::string_view::npos;) {
    const auto size = run_at(open);
    auto close = last_run[size] == open ? std::string_view::npos : text.find('`', open + size);
    while (close != std::string_view::npos && run_at(close) != size) close = text.find('`', close + run_at(close));
    const auto end = (close == std::string_view::npos ? open : close) + size;
    for (auto i = open; i < end; ++i) {
      if (blanked[i] != '\n') blanked[i] = ' ';
    }
    open = text.find('`', end);
  }
  return blanked;
}

}  // namespace rcg::formats
