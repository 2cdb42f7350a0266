#pragma once

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "formats/loader.hpp"
#include "rcg/formats/resolve.hpp"

namespace rcg::formats {

// How a file is reached from one path. Its imports are reached in the same way, by those who follow them.
struct Loading {
  std::vector<Way> ways;
  std::string mode;
  bool task = false;
  bool binds_all = false;
  // Vendors do not say where the globs of a nested rule folder start. These are the globs if it is at the root.
  std::vector<std::string> other_globs;
};

template <class Item>
void sort_unique(std::vector<Item>& items) {
  std::sort(items.begin(), items.end());
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

// `items` are sorted, and stay so.
template <class Item>
void add_one(std::vector<Item>& items, const Item& item) {
  const auto at = std::lower_bound(items.begin(), items.end(), item);
  if (at == items.end() || *at != item) items.insert(at, item);
}

template <class Item>
void add_all(std::vector<Item>& items, const std::vector<Item>& more) {
  items.insert(items.end(), more.begin(), more.end());
  sort_unique(items);
}

// The files of a corpus, while the ways to them are being found.
class Gathering {
 public:
  struct Parsed {
    const Format* format = nullptr;
    Header header;
  };

  // What a file's place and front matter make of it.
  struct Meant {
    std::vector<std::string> globs;
    bool task = false;
  };

  Gathering(FileLookup& lookup, const config::Config& settings, const HeaderOf& header_of)
      : source(lookup), config(settings), header_of_(header_of) {}

  // A file has one format however it is reached: its own, or else that of the first way to it.
  const Parsed& parsed(const FileEntry& entry, const Format& reached_as);
  // Of a file that has been parsed. Once the file is added, it has the mentions.
  const Header& header_at(const std::string& path) const { return parsed_.at(path).header; }
  // Whether a file that is reached so belongs to the corpus, which `--agent` narrows.
  bool is_wanted(const Loading& loading) const;
  // False if the file holds no rules that can be read.
  bool add(const Destination& destination, const Format& reached_as, const Loading& loading);
  void report_problem(const FileEntry& entry, const Header& header, Level level);

  FileLookup& source;
  const config::Config& config;
  std::map<std::string, RuleFile> files;
  std::map<std::string, FileEntry> entries;
  std::map<std::string, Meant> meant;  // of each file at a place for rules, wanted or not
  std::vector<Diagnostic> diagnostics;

 private:
  void add_load(RuleFile& file, const Load& load, const Loading& loading) const;

  const HeaderOf& header_of_;
  std::map<std::string, Parsed> parsed_;
};

// "a, b and 3 more"
std::string first_few(std::vector<std::string> paths);

}  // namespace rcg::formats
