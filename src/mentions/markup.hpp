#pragma once

#include <string>
#include <string_view>
#include <vector>

// The parts of a line of Markdown. Whatever is returned as a view points into the text.
namespace rcg::mentions {

// Stands for each byte of a name, or `examples/` would hedge itself.
inline constexpr char kBlank = '\x1a';

struct Marked {
  std::string_view whole;  // with its backticks, or with what introduces the target
  std::string_view inner;
};

std::vector<Marked> code_spans(std::string_view text);
std::vector<Marked> link_targets(std::string_view text);
// Both are blanked, so it is as long as `text`.
std::string with_code_blanked(std::string_view text);

// Where each sentence of `prose` ends.
std::vector<std::size_t> sentence_ends(std::string_view prose);
// The words of `prose` that hold a dot or a slash, less the punctuation around them.
std::vector<std::string_view> bare_paths(std::string_view prose);

}  // namespace rcg::mentions
