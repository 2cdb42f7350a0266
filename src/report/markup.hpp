#pragma once

#include <string>
#include <string_view>

namespace rcg::report {

// A Markdown code block that `lines`, each with its line break, cannot close.
std::string fenced(std::string_view language, std::string_view lines);

// `path` as part of a URL.
std::string percent_encoded(std::string_view path);

}  // namespace rcg::report
