#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace rcg::lsp {

// Nothing unless it names a file of this machine.
std::optional<std::filesystem::path> path_of_uri(std::string_view uri);
std::string uri_of_path(const std::filesystem::path& path);

}  // namespace rcg::lsp
