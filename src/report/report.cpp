#include "rcg/report/report.hpp"

#include <fmt/format.h>

#include <array>

#include "rcg/support/error.hpp"
#include "report/formats.hpp"

namespace rcg::report {
namespace {

struct Format {
  std::string_view name;
  std::string (*render)(const results::Result&, const Options&);
};

constexpr std::array kFormats{
    Format{"text", to_text},
    Format{"json", to_json},
    Format{"markdown", to_markdown},
    Format{"sarif", to_sarif},
    Format{"github", to_github},
    Format{"gitlab", to_gitlab},
    Format{"suggestions", to_suggestions},
};

}  // namespace

std::vector<std::string> format_names() {
  std::vector<std::string> names;
  names.reserve(kFormats.size());
  for (const Format& format : kFormats) names.emplace_back(format.name);
  return names;
}

std::string render(const results::Result& result, std::string_view format, const Options& options) {
  for (const Format& known : kFormats) {
    if (known.name == format) return known.render(result, options);
  }
  throw Error(fmt::format("unknown format '{}'; choose from {}", format, fmt::join(format_names(), ", ")));
}

}  // namespace rcg::report
