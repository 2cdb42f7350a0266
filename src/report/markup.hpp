#pragma once

#include <string>
#include <string_view>

namespace rcg::report {

// A Markdown code block that `lines`, each with its line break, cannot close.
std::string fenced(std::string_view language, std::string_view lines);

// The start of `text`, to stand between double quotes in a Mermaid diagram.
std::string mermaid_label(std::string_view text);

}  // namespace rcg::report
