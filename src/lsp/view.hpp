#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "lsp/project.hpp"
#include "lsp/text.hpp"

namespace rcg::lsp {

// A checked project's files as the editor knows them, by their paths from its root.
class View {
 public:
  // `root` is spelt as the editor spells it.
  View(const Project& project, std::filesystem::path root, Encoding encoding)
      : project_(project), root_(std::move(root)), encoding_(encoding) {}

  void add_open_file(const std::string& path, const std::string& uri) { open_[path] = uri; }

  const Project& project() const { return project_; }
  const policy::Assessment& assessment() const { return project_.assessment(); }
  const Corpus& corpus() const { return assessment().snapshot.corpus; }
  const std::map<std::string, std::string>& open_files() const { return open_; }

  const Text& text_of(const std::string& path);
  std::string uri_of(const std::string& path) const;
  Json location_of(const std::string& path, Span span);

 private:
  const Project& project_;
  std::filesystem::path root_;
  Encoding encoding_;
  std::map<std::string, std::string> open_;  // their URIs
  std::map<std::string, Text> texts_;
};

}  // namespace rcg::lsp
