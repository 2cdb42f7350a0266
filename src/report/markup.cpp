#include "report/markup.hpp"

#include <fmt/format.h>

#include "rcg/support/escape.hpp"
#include "rcg/support/text.hpp"

namespace rcg::report {

std::string fenced(std::string_view language, std::string_view lines) {
  std::string fence = "```";
  while (has_text(lines, fence)) fence += '`';
  return fmt::format("{0}{1}\n{2}{0}\n", fence, language, lines);
}

// Whatever Mermaid might read as syntax, HTML, Markdown or mathematics becomes a character reference.
std::string mermaid_label(std::string_view text) {
  constexpr std::size_t kLabelBytes = 70;
  constexpr std::string_view kInert = " .,/-'?!";
  std::string label;
  for (const char c : clipped(one_line(text), kLabelBytes)) {
    const bool is_inert = is_alnum(c) || contains(kInert, c) || static_cast<unsigned char>(c) >= 0x80;
    label += is_inert ? std::string(1, c) : fmt::format("#{};", static_cast<int>(c));
    // Mermaid looks for $$, \n and icons such as fa:fa-car after resolving references. A zero-width space parts them.
    if (c == '$' || c == '\\' || label.ends_with("#58;fa")) label += "#8203;";
  }
  return label;
}

}  // namespace rcg::report
