#include "lsp/uri.hpp"

#include <fmt/format.h>

#include <charconv>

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

std::string uri_of_path(const std::filesystem::path& path) {
  std::string uri = "file://";
  for (const char c : path.native()) {
    const bool is_plain = is_alnum(c) || contains(std::string_view("/-._~"), c);
    uri += is_plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return uri;
}

}  // namespace rcg::lsp
