#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rcg/config/policy.hpp"
#include "rcg/formats/document.hpp"
#include "rcg/formats/file_lookup.hpp"
#include "rcg/model/diagnostic.hpp"
#include "rcg/model/glossary.hpp"
#include "rcg/model/rule_file.hpp"

namespace rcg::formats {

// Whether `path` could be a rule file, a symlink to a folder of them, or one of rcg's settings files. It depends on
// the path alone, not on the configuration, so its answers can be kept per tree.
bool is_candidate(std::string_view path);

struct Settings {
  config::Config config;
  Glossary glossary;
  std::vector<Diagnostic> diagnostics;
};

// Reads the configuration and the glossaries, where present. Throws Error for a mistake in one.
Settings read_settings(FileLookup& source);

// Fills in the accepted findings, if there are any. Throws Error for a mistake in their file.
void read_accepted(FileLookup& source, config::Policy& policy);

// Gives `parse(format, bytes of entry).header`, from a cache if it can.
using HeaderOf = std::function<Header(std::string_view format, const FileEntry& entry)>;

struct Resolution {
  std::vector<RuleFile> files;  // sorted by path; all readable
  // What the corpus tree is made of, sorted by path: the rule files, unreadable ones too, and the symlinks to them.
  std::vector<FileEntry> entries;
  // Sorted. They also depend on files outside `entries`, such as those left out, so do not key them by the tree alone.
  std::vector<Diagnostic> diagnostics;
};

// With `config.agent`, only what that agent loads, in its scope and rank. Else with `config.agents`, only what
// one of those loads, in the scope and rank that its author meant.
Resolution resolve(FileLookup& source, const config::Config& config, const HeaderOf& header_of);

// The usual file name and folder of each format that rcg finds by itself.
std::vector<std::string> usual_paths();

}  // namespace rcg::formats
