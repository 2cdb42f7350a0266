#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rcg/config/policy.hpp"
#include "rcg/formats/document.hpp"
#include "rcg/model/diagnostic.hpp"
#include "rcg/model/glossary.hpp"
#include "rcg/model/rule_file.hpp"

namespace rcg::formats {

enum class EntryKind { file, symlink };

struct Entry {
  std::string path;  // relative to the corpus root
  EntryKind kind = EntryKind::file;
  std::string blob;  // a symlink's blob holds its target

  bool operator==(const Entry&) const = default;
};

// The files below the corpus root. It never follows a symlink: `resolve` does that.
class Source {
 public:
  Source() = default;
  Source(const Source&) = delete;
  Source& operator=(const Source&) = delete;
  virtual ~Source() = default;

  // Every file and symlink whose path satisfies `is_candidate`, in any order. Others do no harm.
  virtual std::vector<Entry> candidates() = 0;
  // The file or symlink at `path`. Nothing for a folder, a submodule or a path that does not exist.
  virtual std::optional<Entry> find(const std::string& path) = 0;
  // Every file and symlink at any depth below `folder` ("" is the root) whose path satisfies `wanted`; none if there
  // is no such folder. Called only for `include` globs and for symlinks to folders.
  virtual std::vector<Entry> below(const std::string& folder, const std::function<bool(std::string_view)>& wanted) = 0;
  // Called only for symlinks, settings and a file that an agent's size cap may cut.
  virtual std::string read(const Entry& entry) = 0;
};

// Whether `path` could be a rule file, a symlink to a folder of them, or one of rcg's settings files. It depends on
// the path alone, not on the configuration, so its answers can be kept per tree.
bool is_candidate(std::string_view path);

struct Settings {
  config::Config config;
  Glossary glossary;
  std::vector<Diagnostic> diagnostics;
};

// Reads the configuration and the glossaries, where present. Throws Error for a mistake in one.
Settings read_settings(Source& source);

// Fills in the accepted findings, if there are any. Throws Error for a mistake in their file.
void read_accepted(Source& source, config::Policy& policy);

// Gives `parse(format, bytes of entry).header`, from a cache if it can.
using HeaderOf = std::function<Header(std::string_view format, const Entry& entry)>;

struct Resolution {
  std::vector<RuleFile> files;  // sorted by path; all readable
  // What the corpus tree is made of, sorted by path: the rule files, unreadable ones too, and the symlinks to them.
  std::vector<Entry> entries;
  // Sorted. They also depend on files outside `entries`, such as those left out, so do not key them by the tree alone.
  std::vector<Diagnostic> diagnostics;
};

// With `config.agent`, only what that agent loads, in its scope and rank.
Resolution resolve(Source& source, const config::Config& config, const HeaderOf& header_of);

// The usual file name and folder of each format that rcg finds by itself.
std::vector<std::string> usual_paths();

}  // namespace rcg::formats
