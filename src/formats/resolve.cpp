#include "rcg/formats/resolve.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

#include "formats/controls/audience.hpp"
#include "formats/copy_budget.hpp"
#include "formats/discover.hpp"
#include "formats/import_target.hpp"
#include "formats/loader.hpp"
#include "formats/size_caps.hpp"
#include "rcg/formats/file_types.hpp"
#include "rcg/glob/glob.hpp"
#include "rcg/support/paths.hpp"

namespace rcg::formats {
namespace {

// No agent follows more imports in a row.
constexpr std::size_t longest_import_chain = 5;
// Files that all import each other make this grow with the cube of their number.
constexpr std::size_t most_imports_followed = 100'000;

// How a file is reached from one path. Its imports are reached in the same way, by those who follow them.
struct Loading {
  std::vector<Way> ways;
  std::string mode;
  bool task = false;
  bool binds_all = false;
  std::vector<std::string> other_globs;  // see `doubtful_base`
};

// Vendors do not say where the globs of a nested rule folder start. These are the globs if it is at the root.
std::vector<std::string> doubtful_base(const Trigger& trigger, const std::string& folder) {
  return folder.empty() ? std::vector<std::string>() : trigger.globs;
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

std::string first_few(std::vector<std::string> paths) {
  constexpr std::size_t most_named = 5;
  const auto more = paths.size() > most_named ? fmt::format(" and {} more", paths.size() - most_named) : "";
  paths.resize(std::min(paths.size(), most_named));
  return join(paths, ", ") + more;
}

Diagnostic other_policies_note(const std::vector<std::string>& paths, const config::Config& config) {
  return {{paths.front()},
          "unrelated_policy",
          Level::note,
          fmt::format("policies that do not seem to be about coding agents were left out: {}. To check them, list "
                      "them under `include` in {}",
                      first_few(paths), config.file)};
}

Diagnostic left_out_note(const std::vector<std::string>& paths, const config::Config& config) {
  return {{paths.front()},
          "excluded_by_default",
          Level::note,
          fmt::format("rule files in test fixtures and vendored folders were left out: {}. To check them, list them "
                      "under `include` in {}, or set `default_excludes: false` there",
                      first_few(paths), config.file)};
}

class Resolver {
 public:
  Resolver(FileLookup& source, const config::Config& config, const HeaderOf& header_of)
      : source_(source), config_(config), header_of_(header_of), loader_(source, config.agent) {}

  Resolution run() && {
    auto all = discover(source_, config_, diagnostics_);
    add_named_in_settings(all);
    for (const auto& found : all) {
      if (found.destination.kind == Destination::Kind::file) loader_.add_present(found);
    }
    std::vector<std::string> left_out;
    for (const auto& found : all) {
      if (found.standing <= Found::Standing::included && !is_foreign(found, true)) load(found);
    }
    for (const auto& found : all) {
      const bool is_left_out = found.standing == Found::Standing::excluded_by_default && !entries_.contains(found.path);
      if (is_left_out && !is_foreign(found, false)) left_out.push_back(found.path);
    }
    if (!other_policies_.empty()) diagnostics_.push_back(other_policies_note(other_policies_, config_));
    if (!left_out.empty()) diagnostics_.push_back(left_out_note(left_out, config_));
    add_all(diagnostics_, loader_.refusals(files_));

    Resolution resolution;
    for (auto& [path, file] : files_) limit_scope(resolution.files.emplace_back(std::move(file)));
    apply_size_caps(source_, loader_, !config_.agent.empty(), resolution.files, diagnostics_);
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

  // Discovery goes by path alone, so of the files that an agent's settings name only those at the root are found.
  void add_named_in_settings(std::vector<Found>& all) {
    for (const Profile& profile : all_profiles()) {
      const AgentSettings& settings = loader_.settings_of(profile);
      if (settings.problem) diagnostics_.push_back(*settings.problem);
      for (const std::string& name : settings.more_names) {
        const bool is_known = std::ranges::find(all, name, &Found::path) != all.end();
        if (is_known || has_text(name, "/") || config::matches(config_.exclude, name)) continue;
        auto destination = follow(source_, name);
        if (destination.kind == Destination::Kind::file)
          all.push_back({name, {&format_by_extension(name)}, std::move(destination)});
      }
    }
  }

  // A file has one format however it is reached: its own, or else that of the first way to it.
  const Parsed& parsed(const FileEntry& entry, const Format& reached_as) {
    const auto [at, is_new] = parsed_.try_emplace(entry.path);
    if (is_new) {
      const auto own = locate(entry.path);
      at->second.format = own ? own->format : &reached_as;
      if (is_data_file(entry.path) && at->second.format->read == read_markdown)
        at->second.format = &format_by_extension(entry.path);
      at->second.header = header_of_(at->second.format->name, entry);
    }
    return at->second;
  }

  Header::Audience audience_of(const Found& found) {
    const bool is_in_question = found.location.format->policy && found.standing != Found::Standing::included;
    if (!is_in_question) return Header::Audience::agents;
    if (found.destination.kind != Destination::Kind::file) return Header::Audience::others;
    return audience_at(found.path, parsed(found.destination.entry, *found.location.format).header);
  }

  // Many products have a rules.yaml. One that only has the name gets no more than a note.
  bool is_foreign(const Found& found, bool report) {
    if (audience_of(found) == Header::Audience::others) {
      if (report) report_other_policy(found);
      return true;
    }
    if (found.destination.kind != Destination::Kind::file || found.location.format->read != read_rule_list)
      return false;
    const auto& header = parsed(found.destination.entry, *found.location.format).header;
    const bool is_meant = found.standing == Found::Standing::included || found.location.where.ends_with('/');
    const bool is_oversized =
        header.problem.code == "too_large" && !is_meant && header.audience != Header::Audience::agents;
    if (header.content != Header::Content::foreign && !is_oversized) return false;
    const bool may_be_meant = is_meant || (is_oversized && header.audience == Header::Audience::maybe_agents);
    if (report) report_problem(found.destination.entry, header, may_be_meant ? Level::warning : Level::note);
    return true;
  }

  void report_other_policy(const Found& found) {
    const auto known = parsed_.find(found.destination.entry.path);
    if (known == parsed_.end() || known->second.header.content != Header::Content::unreadable)
      return other_policies_.push_back(found.path);
    // What rcg has not seen cannot show that it is another product's.
    const Header& header = known->second.header;
    const bool is_unseen = header.problem.code == "too_large" || header.problem.code == "lfs_pointer";
    report_problem(found.destination.entry, header, is_unseen ? Level::warning : Level::note);
  }

  void report_problem(const FileEntry& entry, const Header& header, Level level) {
    diagnostics_.push_back(header.problem);
    diagnostics_.back().place.file = entry.path;
    diagnostics_.back().level = level;
  }

  // Whether the file belongs to the corpus, which `--agent` narrows.
  bool is_wanted(const Loading& loading) const {
    const auto is_agents = [](const Way& way) { return way.profile != nullptr; };
    return config_.agent.empty() ? !loading.ways.empty()
                                 : loading.binds_all || std::ranges::any_of(loading.ways, is_agents);
  }

  void load(const Found& found) {
    const auto& [path, location, destination, standing] = found;
    const auto& format = *location.format;
    const bool is_constitution = format.constitution || config::matches(config_.constitution, path);
    const bool is_file = destination.kind == Destination::Kind::file;
    std::vector<Diagnostic> remarks;
    Trigger trigger;
    if (is_file && format.trigger != nullptr && !location.is_named_file()) {
      FrontMatter front_matter(parsed(destination.entry, format).header, destination.entry.path, remarks);
      trigger = format.trigger(front_matter);
    }
    // A list in one agent's rule folder is that agent's.
    const bool is_teams = format.binds_all && (location.is_named_file() || format.read != read_rule_list);
    const Loading loading{
        loader_.ways_to(found, trigger), format.task ? destination.entry.path : location.mode, format.task,
        is_constitution || is_teams || (location.where.empty() && standing == Found::Standing::included),
        doubtful_base(trigger, location.folder)};
    if (!is_wanted(loading)) return;
    std::ranges::move(remarks, std::back_inserter(diagnostics_));
    if (is_file) std::ranges::move(loader_.remarks_on(found, trigger, loading.ways), std::back_inserter(diagnostics_));
    if (!is_file) {
      for (const auto& link : destination.links) entries_[link.path] = link;
      diagnostics_.push_back(dead_end_of_link(path, destination, Level::error));
      return;
    }
    if (!add(destination, format, loading)) return;
    files_[destination.entry.path].constitution |= is_constitution;
    if (audience_of(found) == Header::Audience::maybe_agents) {
      files_[destination.entry.path].doubt = "that the policy binds coding agents (list it under `include` if it does)";
      files_[destination.entry.path].other_globs.clear();
    }
    if (path != destination.entry.path) add_all(files_[destination.entry.path].aliases, {path});
    if (!format.task) load_imports(found, loading);
  }

  // The file's scope and rank are those of the agent that is asked about, or else those that its author meant.
  void add_load(RuleFile& file, const Load& load, const Loading& loading) const {
    file.loads.push_back(load);
    if (!load.agent.empty()) add_all(file.agents, {load.agent});
    if (load.agent != (loading.binds_all ? "" : config_.agent)) return;
    widen(file.scope, load.scope);
    if (!load.seat.name.empty()) add_all(file.seats, {load.seat});
    if (!load.doubt.empty()) {
      file.doubt = load.doubt;
    } else if (!loading.other_globs.empty()) {
      file.doubt = "where the globs of a nested rule folder start";
      add_all(file.other_globs, loading.other_globs);
    } else {
      add_all(file.other_globs, load.scope.globs);
    }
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
              .scope = {{}, Activation::manual},
              .mode = loading.mode,
              .task = loading.task,
              .bytes = header.bytes,
              .named = header.named};
      file.description = FrontMatter(header, entry.path, diagnostics_).text("description");
    }
    for (const Way& way : loading.ways) add_load(file, way.load, loading);
    file.binds_all |= loading.binds_all;
    if (file.mode != loading.mode) file.mode.clear();
    file.task &= loading.task;
    return true;
  }

  // Breadth first, so that each agent reaches each file once, by its shortest chain.
  void load_imports(const Found& found, const Loading& first) {
    std::set<std::pair<std::string, const Profile*>> reached;
    std::vector<std::pair<std::vector<std::string>, Loading>> chains{{{found.destination.entry.path}, first}};
    for (std::size_t next = 0; next < chains.size(); ++next) {
      const auto [chain, loading] = chains[next];
      const auto& importer = chain.back();
      std::vector<std::string> folders{folder_of(importer)};
      if (next == 0) folders.push_back(folder_of(found.path));
      folders.insert(folders.end(), {found.location.folder, ""});
      for (const auto& import : parsed_.at(importer).header.imports) {
        if (++imports_followed_ > most_imports_followed) return report_too_many_imports(importer, import);
        const bool from_root = import.spelling == Import::Spelling::file_reference;
        const auto target = find_import_target(source_, import, importer,
                                               from_root ? std::vector{found.location.folder} : folders, diagnostics_);
        if (!target || config::matches(config_.exclude, target->entry.path)) continue;
        const auto& path = target->entry.path;
        const Place place{importer, import.line, import.line};
        if (contains(chain, path)) {
          diagnostics_.push_back({place, "import_cycle", Level::note,
                                  fmt::format("importing `{}` closes a cycle, which is cut here", path)});
        } else if (chain.size() > longest_import_chain && !reached.contains({path, nullptr})) {
          diagnostics_.push_back(
              {place, "import_too_deep", Level::warning,
               fmt::format("no agent follows more than five imports in a row, so `{}` is not loaded", path)});
        } else {
          Loading further = loading;
          further.ways = loader_.ways_through(loading.ways, import, importer, path, chain.size());
          std::erase_if(further.ways, [&](const Way& way) { return !reached.emplace(path, way.profile).second; });
          if (!is_wanted(further) || further.ways.empty() || !add(*target, format_by_extension(path), further))
            continue;
          chains.emplace_back(chain, std::move(further)).first.push_back(path);
        }
      }
    }
  }

  void report_too_many_imports(const std::string& importer, const Import& import) {
    if (imports_followed_ > most_imports_followed + 1) return;
    diagnostics_.push_back({{importer, import.line, import.line},
                            "too_many_imports",
                            Level::error,
                            "the rule files lead through more than 100,000 imports, so rcg follows no more. List files "
                            "that import each other under `exclude`"});
  }

  // Each of the file's rules gets a copy of its scope.
  void limit_scope(RuleFile& file) {
    if (weight_of(file.scope.globs) * rules_within(file.bytes) <= CopyBudget::most_bytes) return;
    file.scope.globs = {"**"};
    diagnostics_.push_back({{file.path},
                            "unsupported_glob",
                            Level::warning,
                            "this file has too many globs for its length; rcg applies the rules to every file"});
  }

  FileLookup& source_;
  const config::Config& config_;
  const HeaderOf& header_of_;
  Loader loader_;
  std::map<std::string, Parsed> parsed_;
  std::map<std::string, RuleFile> files_;
  std::map<std::string, FileEntry> entries_;
  std::vector<std::string> other_policies_;
  std::size_t imports_followed_ = 0;
  std::vector<Diagnostic> diagnostics_;
};

}  // namespace

Resolution resolve(FileLookup& source, const config::Config& config, const HeaderOf& header_of) {
  return Resolver(source, config, header_of).run();
}

}  // namespace rcg::formats
