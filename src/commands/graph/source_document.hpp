#pragma once

#include <filesystem>
#include <vector>

#include "rcg/extract/bag_reader.hpp"
#include "rcg/graph/coverage.hpp"
#include "rcg/model/diagnostic.hpp"

namespace rcg::commands {

// A document that rules were written from.
struct SourceDocument {
  std::vector<graph::Paragraph> paragraphs;  // list items and table rows too, but neither headings nor code
  std::vector<Diagnostic> diagnostics;
};

// `file` is Markdown or plain text. Throws Error.
SourceDocument read_source_document(const std::filesystem::path& file, const extract::BagReader& reader);

}  // namespace rcg::commands
