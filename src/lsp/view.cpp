#include "lsp/view.hpp"

#include "lsp/uri.hpp"

namespace rcg::lsp {

const Text& View::text_of(const std::string& path) {
  if (const auto known = texts_.find(path); known != texts_.end()) return known->second;
  std::string bytes = project_.read(path);
  // An editor drops it when it opens the file.
  if (!open_.contains(path) && bytes.starts_with(kByteOrderMark)) bytes.erase(0, kByteOrderMark.size());
  return texts_.emplace(path, Text(std::move(bytes), encoding_)).first->second;
}

std::string View::uri_of(const std::string& path) const {
  const auto open = open_.find(path);
  return open != open_.end() ? open->second : uri_of_path(root_ / path);
}

Json View::location_of(const std::string& path, Span span) {
  return {{"uri", uri_of(path)}, {"range", text_of(path).range_of(span)}};
}

}  // namespace rcg::lsp
