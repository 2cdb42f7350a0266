#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>

#include "lsp/disk_watch.hpp"
#include "lsp/root.hpp"
#include "rcg/model/diagnostic.hpp"
#include "rcg/policy/assessment.hpp"
#include "rcg/repo/file_set.hpp"

namespace rcg::lsp {

// One corpus as `rcg check` would find it if the editor's buffers were saved. Paths are from its root.
class Project {
 public:
  explicit Project(Root root);
  Project(const Project&) = delete;
  Project& operator=(const Project&) = delete;
  ~Project();

  void check(FileChanges buffers);

  // Empty if no buffer can be a rule file, or if there is a `failure`.
  const policy::Assessment& assessment() const { return assessment_; }
  // Why nothing could be checked. It has a file if a setting is to blame.
  const std::optional<Diagnostic>& failure() const { return failure_; }
  // Empty if it cannot be read.
  std::string read(const std::string& path) const;

  // Whether it is a file of rules or of rcg's settings.
  bool owns(const std::string& path) const;
  // Whether a keystroke there can change what is found.
  bool minds(const std::string& path) const;
  const DiskWatch& watch() const { return watch_; }

 private:
  struct Caches;

  void analyse();

  Root root_;
  DiskWatch watch_;
  std::unique_ptr<Caches> caches_;
  FileChanges buffers_;
  std::shared_ptr<FileSet> files_;  // on disk
  policy::Assessment assessment_;
  std::optional<Diagnostic> failure_;
  std::set<std::string> owned_;  // by the last check that did not fail
};

}  // namespace rcg::lsp
