#pragma once

#include <fmt/color.h>

#include <string>
#include <string_view>

#include "rcg/report/report.hpp"

namespace rcg::report {

inline std::string styled(std::string_view text, fmt::text_style style, const Options& options) {
  return options.colour && !text.empty() ? fmt::format(style, "{}", text) : std::string(text);
}

}  // namespace rcg::report
