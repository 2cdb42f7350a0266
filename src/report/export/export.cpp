#include <fmt/format.h>

#include <array>

#include "rcg/support/error.hpp"
#include "report/export/formats.hpp"

namespace rcg::report {
namespace {

struct ExportFormat {
  std::string_view name;
  std::string (*render)(const results::ExportResult&);
};

constexpr std::array kExportFormats{ExportFormat{"mermaid", export_mermaid}, ExportFormat{"graphviz", export_graphviz},
                                    ExportFormat{"cypher", export_cypher}, ExportFormat{"json", export_json}};

}  // namespace

std::vector<std::string> export_format_names() {
  std::vector<std::string> names;
  names.reserve(kExportFormats.size());
  for (const ExportFormat& format : kExportFormats) names.emplace_back(format.name);
  return names;
}

std::string render(const results::ExportResult& result, std::string_view format) {
  for (const ExportFormat& known : kExportFormats) {
    if (known.name == format) return known.render(result);
  }
  throw Error(fmt::format("unknown format '{}'; choose from {}", format, fmt::join(export_format_names(), ", ")));
}

}  // namespace rcg::report
