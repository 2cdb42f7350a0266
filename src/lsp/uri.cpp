#include "lsp/uri.hpp"

#include <charconv>

#include "rcg/support/encoding.hpp"
#include "rcg/support/text.hpp"

namespace rcg::lsp {

std::optional<std::filesystem::path> path_of_uri(std::string_view uri) {
  for (const std::string_view start : {"file://localhost/", "file:///", "file:/"}) {
    if (ascii_lower(uri.substr(0, start.size())) != start) continue;
    uri.remove_prefix(start.size());
    if (uri.starts_with('/')) break;
    std::string path = "/";
    for (std::size_t at = 0; at < uri.size(); ++at) {
      unsigned char byte = 0;
      const bool is_escape = uri[at] == '%' && at + 2 < uri.size() &&
                             std::from_chars(&uri[at + 1], &uri[at + 1] + 2, byte, 16).ptr == &uri[at + 1] + 2;
      path += is_escape ? static_cast<char>(byte) : uri[at];
      if (is_escape) at += 2;
    }
    if (!contains(path, '\0')) return path;
    break;
  }
  return std::nullopt;
}

std::string uri_of_path(const std::filesystem::path& path) { return "file://" + percent_encode(path.native(), "/"); }

}  // namespace rcg::lsp
