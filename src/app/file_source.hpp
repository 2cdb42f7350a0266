#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rcg/formats/resolve.hpp"
#include "rcg/repo/file_set.hpp"

namespace rcg::app {

// Lets `formats` look at a file set.
class FileSource : public formats::Source {
 public:
  // With an `only_file`, nothing else is discovered, though imports are still followed.
  FileSource(FileSet& files, SubtreeMemo& memo, std::string only_file);

  std::vector<formats::Entry> candidates() override;
  std::optional<formats::Entry> find(const std::string& path) override;
  std::vector<formats::Entry> below(const std::string& folder,
                                    const std::function<bool(std::string_view)>& wanted) override;
  // A file over `kLargestFileMiB` is not loaded. A blank text that every reader refuses for its size stands in.
  std::string read(const formats::Entry& entry) override;

  std::string corpus_tree(const std::vector<formats::Entry>& entries) const;
  // What could not be listed.
  const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }

  static constexpr std::size_t kLargestFileMiB = 16;

 private:
  std::vector<formats::Entry> take(const Listing& listing);

  FileSet& files_;
  SubtreeMemo& memo_;
  std::string only_file_;
  std::optional<std::vector<formats::Entry>> candidates_;
  std::vector<Diagnostic> diagnostics_;
};

}  // namespace rcg::app
