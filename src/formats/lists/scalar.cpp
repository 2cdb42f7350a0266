#include "formats/lists/scalar.hpp"

#include "rcg/support/text.hpp"

namespace rcg::formats {
namespace {

// Up to the closing quote of a double-quoted scalar, within which words and source can differ.
std::string_view within_quotes(std::string_view source) {
  std::size_t end = 1;
  while (end < source.size() && source[end] != '"') end += source[end] == '\\' ? 2 : 1;
  return source.substr(1, end - 1);
}

}  // namespace

ScalarPlacer::ScalarPlacer(std::string_view source) : source_(source), line_starts_{0} {
  for (std::size_t i = 0; i < source.size(); ++i) {
    if (source[i] == '\n') line_starts_.push_back(i + 1);
  }
}

Passage ScalarPlacer::place(std::string_view value, std::size_t offset) const {
  auto rest = source_.substr(std::min(offset, source_.size()));
  const auto skip_word = [&] { rest.remove_prefix(std::min(rest.find_first_of(" \t\n"), rest.size())); };
  const auto skip_space = [&] {
    const auto space = rest.substr(0, rest.find_first_not_of(" \t\n"));
    rest.remove_prefix(space.size());
    return static_cast<std::size_t>(std::ranges::count(space, '\n'));
  };
  if (rest.starts_with('&')) {  // an anchor
    skip_word();
    skip_space();
  }
  if (rest.starts_with('|') || rest.starts_with('>')) {
    rest.remove_prefix(std::min(rest.find('\n'), rest.size()));
  } else if (rest.starts_with('"')) {
    rest = within_quotes(rest);
  }
  skip_space();

  Passage passage;
  passage.kind = PassageKind::entry;
  const auto start = static_cast<std::size_t>(rest.data() - source_.data());
  passage.line = static_cast<int>(std::ranges::upper_bound(line_starts_, start) - line_starts_.begin());
  for (const auto word : split_words(value)) {
    if (const auto breaks = skip_space(); !passage.text.empty()) {
      passage.text += breaks > 0 ? std::string(breaks, '\n') : " ";
    }
    passage.text += word;
    skip_word();
  }
  passage.end_line = passage.line + static_cast<int>(std::ranges::count(passage.text, '\n'));
  return passage;
}

}  // namespace rcg::formats
