#include "rcg/formats/resolve.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

#include "formats/agents.hpp"
#include "formats/discover.hpp"
#include "formats/import_target.hpp"
#include "formats/paths.hpp"
#include "rcg/glob/glob.hpp"

namespace rcg::formats {
namespace {

// Gemini follows five imports in a row, and Claude four.
constexpr std::size_t longest_import_chain = 5;

// One way in which a file is loaded. Its imports are loaded in the same way.
struct Loading {
  Scope scope;
  std::vector<std::string> agents;
  std::vector<ChainSeat> seats;
  std::string mode;
  bool task = false;
};

// A file in a rule folder is named by its path from the folder that it governs.
ChainSeat seat_of(const std::string& path, const std::string& folder, std::string_view shared_name) {
  const auto name = ascii_lower(std::string_view(path).substr(folder.empty() ? 0 : folder.size() + 1));
  return {shared_name.empty() ? name : std::string(shared_name), folder, name.ends_with(".override.md")};
}

template <class Item>
void sort_unique(std::vector<Item>& items) {
  std::sort(items.begin(), items.end());
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

template <class Item>
void add_all(std::vector<Item>& items, const std::vector<Item>& more) {
  items.insert(items.end(), more.begin(), more.end());
  sort_unique(items);
}

void widen(Scope& scope, const Scope& other) {
  scope.activation = std::min(scope.activation, other.activation);
  if (glob::covers(scope.globs, other.globs)) return;
  std::erase_if(scope.globs, [&](const std::string& pattern) { return glob::covers(other.globs, {pattern}); });
  add_all(scope.globs, other.globs);
}

Diagnostic left_out_note(const std::vector<std::string>& paths, const config::Config& config) {
  constexpr std::size_t most_named = 5;
  auto named = paths;
  named.resize(std::min(paths.size(), most_named));
  const auto more = paths.size() > most_named ? fmt::format(" and {} more", paths.size() - most_named) : "";
  return {{paths.front()},
          "excluded_by_default",
          Level::note,
          fmt::format("rule files in test fixtures and vendored folders were left out: {}{}. To check them, list them "
                      "under `include` in {}, or set `default_excludes: false` there",
                      join(named, ", "), more, config.file)};
}

class Resolver {
 public:
  Resolver(Source& source, const config::Config& config, const HeaderOf& header_of)
      : source_(source), config_(config), header_of_(header_of) {}

  Resolution run() && {
    const auto all = discover(source_, config_, diagnostics_);
    for (const auto& found : all) {
      if (found.destination.kind == Destination::Kind::file) agents_.add_present(found.location);
    }
    std::vector<std::string> left_out;
    for (const auto& found : all) {
      if (found.standing <= Found::Standing::included && !is_foreign(found, true)) load(found);
    }
    for (const auto& found : all) {
      const bool is_left_out = found.standing == Found::Standing::excluded_by_default && !entries_.contains(found.path);
      if (is_left_out && !is_foreign(found, false)) left_out.push_back(found.path);
    }
    if (!left_out.empty()) diagnostics_.push_back(left_out_note(left_out, config_));

    Resolution resolution;
    for (auto& [path, file] : files_) resolution.files.push_back(std::move(file));
    for (auto& [path, entry] : entries_) resolution.entries.push_back(std::move(entry));
    sort_unique(diagnostics_);
    resolution.diagnostics = std::move(diagnostics_);
    return resolution;
  }

 private:
  struct Parsed {
    const Format* format = nullptr;
    Header header;
  };

  // A file has one format however it is reached: its own, or else that of the first way to it.
  const Parsed& parsed(const Entry& entry, const Format& reached_as) {
    const auto [at, is_new] = parsed_.try_emplace(entry.path);
    if (is_new) {
      const auto own = locate(entry.path);
      at->second.format = own ? own->format : &reached_as;
      if (is_data_file(entry.path)) at->second.format = &format_by_extension(entry.path);
      at->second.header = header_of_(at->second.format->name, entry);
    }
    return at->second;
  }

  // Many products have a rules.yaml. One that only has the name gets no word, unless it looks like a near miss.
  bool is_foreign(const Found& found, bool report) {
    if (found.destination.kind != Destination::Kind::file || found.location.format->read != read_rule_list)
      return false;
    const auto& header = parsed(found.destination.entry, *found.location.format).header;
    const bool is_meant = found.standing == Found::Standing::included || found.location.where.ends_with('/');
    const bool is_oversized = header.problem.code == "too_large" && !is_meant;
    if (header.content != Header::Content::foreign && !is_oversized) return false;
    if (report && (is_meant || header.problem.level != Level::note)) {
      report_problem(found.destination.entry, header, is_meant ? Level::warning : Level::note);
    }
    return true;
  }

  void report_problem(const Entry& entry, const Header& header, Level level) {
    diagnostics_.push_back(header.problem);
    diagnostics_.back().place.file = entry.path;
    diagnostics_.back().level = level;
  }

  void load(const Found& found) {
    const auto& [path, location, destination, standing] = found;
    if (destination.kind != Destination::Kind::file) {
      for (const auto& link : destination.links) entries_[link.path] = link;
      diagnostics_.push_back(
          {{path}, "broken_symlink", Level::error, "this symlink " + describe_dead_end(destination)});
      return;
    }
    const auto& format = *location.format;
    const bool is_named_file = !location.where.empty() && !location.where.ends_with('/');
    FrontMatter front_matter(parsed(destination.entry, format).header, destination.entry.path, diagnostics_);
    const auto trigger = format.trigger != nullptr && !is_named_file ? format.trigger(front_matter) : Trigger{};
    Loading loading{scope_of(trigger, location.folder), agents_.agents_of(location), {}, location.mode};
    loading.seats.push_back(seat_of(path, location.folder, is_named_file ? format.seat : ""));
    if (format.task) std::tie(loading.task, loading.mode) = std::pair{true, destination.entry.path};
    if (location.unread) {
      diagnostics_.push_back({{path},
                              "unread_extension",
                              Level::note,
                              fmt::format("the agent ignores this file: in {} it loads only `*{}`", location.where,
                                          format.extensions.front())});
    }
    if (!add(destination, format, loading)) return;
    files_[destination.entry.path].constitution |= format.constitution || config::matches(config_.constitution, path);
    if (path != destination.entry.path) add_all(files_[destination.entry.path].aliases, {path});
    if (!format.task) load_imports(found, loading);
  }

  // False if the file holds no rules that can be read.
  bool add(const Destination& destination, const Format& reached_as, const Loading& loading) {
    const auto& entry = destination.entry;
    const auto& [format, header] = parsed(entry, reached_as);
    if (header.content == Header::Content::foreign) return false;
    entries_[entry.path] = entry;
    for (const auto& link : destination.links) entries_[link.path] = link;
    if (header.content == Header::Content::unreadable) {
      report_problem(entry, header, Level::error);
      return false;
    }
    const auto [at, is_new] = files_.try_emplace(entry.path);
    auto& file = at->second;
    if (is_new) {
      file = {.path = entry.path,
              .blob = entry.blob,
              .format = std::string(format->name),
              .scope = loading.scope,
              .mode = loading.mode,
              .task = loading.task};
      file.description = FrontMatter(header, entry.path, diagnostics_).text("description");
    }
    widen(file.scope, loading.scope);
    add_all(file.agents, loading.agents);
    add_all(file.seats, loading.seats);
    if (file.mode != loading.mode) file.mode.clear();
    file.task &= loading.task;
    return true;
  }

  // Breadth first, so that each file is reached once, by its shortest chain.
  void load_imports(const Found& found, const Loading& loading) {
    std::set<std::string> reached{found.destination.entry.path};
    std::vector<std::vector<std::string>> chains{{found.destination.entry.path}};
    for (std::size_t next = 0; next < chains.size(); ++next) {
      auto chain = chains[next];
      const auto importer = chain.back();
      std::vector<std::string> folders{folder_of(importer)};
      if (next == 0) folders.push_back(folder_of(found.path));
      folders.insert(folders.end(), {found.location.folder, ""});
      for (const auto& import : parsed_.at(importer).header.imports) {
        const bool from_root = import.spelling == Import::Spelling::file_reference;
        const auto target = find_import_target(source_, import, importer,
                                               from_root ? std::vector{found.location.folder} : folders, diagnostics_);
        if (!target || config::matches(config_.exclude, target->entry.path)) continue;
        const auto& path = target->entry.path;
        const Place place{importer, import.line, import.line};
        chain.push_back(path);
        if (std::ranges::count(chain, path) > 1) {
          diagnostics_.push_back({place, "import_cycle", Level::note,
                                  fmt::format("importing `{}` closes a cycle, which is cut here", path)});
        } else if (!reached.contains(path) && chain.size() > longest_import_chain + 1) {
          diagnostics_.push_back(
              {place, "import_too_deep", Level::warning,
               fmt::format("no agent follows more than five imports in a row, so `{}` is not loaded", path)});
        } else if (reached.insert(path).second && add(*target, format_by_extension(path), loading)) {
          chains.push_back(chain);
        }
        chain.pop_back();
      }
    }
  }

  Source& source_;
  const config::Config& config_;
  const HeaderOf& header_of_;
  AgentTable agents_;
  std::map<std::string, Parsed> parsed_;
  std::map<std::string, RuleFile> files_;
  std::map<std::string, Entry> entries_;
  std::vector<Diagnostic> diagnostics_;
};

}  // namespace

Resolution resolve(Source& source, const config::Config& config, const HeaderOf& header_of) {
  return Resolver(source, config, header_of).run();
}

}  // namespace rcg::formats
