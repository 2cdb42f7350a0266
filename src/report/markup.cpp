#include "report/markup.hpp"

#include <fmt/format.h>

#include "rcg/support/text.hpp"

namespace rcg::report {

std::string fenced(std::string_view language, std::string_view lines) {
  std::string fence = "```";
  while (has_text(lines, fence)) fence += '`';
  return fmt::format("{0}{1}\n{2}{0}\n", fence, language, lines);
}

std::string percent_encoded(std::string_view path) {
  constexpr std::string_view kUnreserved = "/-._~";
  std::string encoded;
  for (const char c : path) {
    encoded += is_alnum(c) || contains(kUnreserved, c) ? std::string(1, c)
                                                       : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return encoded;
}

}  // namespace rcg::report
