#include "rcg/formats/resolve.hpp"

#include <fmt/format.h>

#include <set>
#include <span>

#include "formats/controls/audience.hpp"
#include "formats/copy_budget.hpp"
#include "formats/discover.hpp"
#include "formats/followed.hpp"
#include "formats/gathering.hpp"
#include "formats/import_target.hpp"
#include "formats/misplaced.hpp"
#include "formats/named_in_settings.hpp"
#include "formats/size_caps.hpp"
#include "rcg/support/paths.hpp"

namespace rcg::formats {
namespace {

// No agent follows more imports in a row.
constexpr std::size_t longest_import_chain = 5;
// Files that all import each other make this grow with the cube of their number.
constexpr std::size_t most_imports_followed = 100'000;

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

// Without `--agent`, a file has the statements that its author's load reaches.
void cut_what_none_sees(RuleFile& file) {
  int last_cut = 0;
  for (const Load& load : file.loads) {
    if (load.agent.empty()) continue;
    if (load.cut_at == 0 || file.binds_all) return;
    last_cut = std::max(last_cut, load.cut_at);
  }
  for (Load& load : file.loads) {
    if (load.agent.empty()) load.cut_at = last_cut;
  }
}

class Resolver {
 public:
  Resolver(FileLookup& source, const config::Config& config, const HeaderOf& header_of)
      : source_(source), config_(config), corpus_(source, config, header_of), loader_(source, config) {}

  Resolution run() && {
    auto candidates = source_.candidates();
    std::ranges::sort(candidates, {}, &FileEntry::path);
    auto all = discover(source_, candidates, config_, corpus_.diagnostics);
    std::erase_if(corpus_.diagnostics,
                  [&](const Diagnostic& each) { return loader_.is_only_for_others(each.place.file); });
    if (config_.is_pack) add_loose_cursor_rules(candidates, all);
    add_named_in_settings(corpus_, loader_, all);
    for (const auto& found : all) {
      if (found.destination.kind == Destination::Kind::file) loader_.add_present(found);
    }
    std::vector<std::string> left_out;
    for (const auto& found : all) {
      const bool is_ours = !loader_.is_only_for_others(found.path);
      if (found.standing <= Found::Standing::included && !is_foreign(found, is_ours)) load(found);
    }
    for (const auto& found : all) {
      const bool is_left_out =
          found.standing == Found::Standing::excluded_by_default && !corpus_.entries.contains(found.path);
      if (is_left_out && !loader_.is_only_for_others(found.path) && !is_foreign(found, false))
        left_out.push_back(found.path);
    }
    if (!other_policies_.empty()) corpus_.diagnostics.push_back(other_policies_note(other_policies_, config_));
    if (!left_out.empty()) corpus_.diagnostics.push_back(left_out_note(left_out, config_));
    add_all(corpus_.diagnostics, loader_.refusals(corpus_.files));
    add_followed_documents(corpus_);
    report_misplaced(corpus_, candidates);
    report_bare_names(corpus_);

    Resolution resolution;
    resolution.files.reserve(corpus_.files.size());
    for (auto& [path, file] : corpus_.files) limit_scope(resolution.files.emplace_back(std::move(file)));
    apply_size_caps(source_, loader_, !config_.agent.empty(), resolution.files, corpus_.diagnostics);
    if (config_.agent.empty() && !config_.agents.empty()) std::ranges::for_each(resolution.files, cut_what_none_sees);
    for (auto& [path, entry] : corpus_.entries) resolution.entries.push_back(std::move(entry));
    sort_unique(corpus_.diagnostics);
    resolution.diagnostics = std::move(corpus_.diagnostics);
    return resolution;
  }

 private:
  void add_loose_cursor_rules(const std::vector<FileEntry>& candidates, std::vector<Found>& all) {
    const std::size_t discovered = all.size();
    for (const FileEntry& entry : candidates) {
      const bool is_known = std::ranges::binary_search(std::span(all).first(discovered), entry.path, {}, &Found::path);
      if (is_known || is_left_out(config_, entry.path) || !is_loose_cursor_rule(corpus_, entry)) continue;
      all.push_back({entry.path, {find_format("cursor"), ".cursor/rules/"}, {Destination::Kind::file, entry}});
    }
  }

  Header::Audience audience_of(const Found& found) {
    const bool is_in_question = found.location.format->policy && found.standing != Found::Standing::included;
    if (!is_in_question) return Header::Audience::agents;
    if (found.destination.kind != Destination::Kind::file) return Header::Audience::others;
    return audience_at(found.path, corpus_.parsed(found.destination.entry, *found.location.format).header);
  }

  // Many products have a rules.yaml. One that only has the name gets no more than a note.
  bool is_foreign(const Found& found, bool report) {
    if (audience_of(found) == Header::Audience::others) {
      if (report) report_other_policy(found);
      return true;
    }
    if (found.destination.kind != Destination::Kind::file || found.location.format->read != read_rule_list)
      return false;
    const auto& header = corpus_.parsed(found.destination.entry, *found.location.format).header;
    const bool is_meant = found.standing == Found::Standing::included || found.location.where.ends_with('/');
    const bool is_oversized =
        header.problem.code == "too_large" && !is_meant && header.audience != Header::Audience::agents;
    if (header.content != Header::Content::foreign && !is_oversized) return false;
    const bool may_be_meant = is_meant || (is_oversized && header.audience == Header::Audience::maybe_agents);
    if (report) corpus_.report_problem(found.destination.entry, header, may_be_meant ? Level::warning : Level::note);
    return true;
  }

  void report_other_policy(const Found& found) {
    if (found.destination.kind != Destination::Kind::file) return other_policies_.push_back(found.path);
    const Header& header = corpus_.header_at(found.destination.entry.path);
    if (header.content != Header::Content::unreadable) return other_policies_.push_back(found.path);
    // What rcg has not seen cannot show that it is another product's.
    const bool is_unseen = header.problem.code == "too_large" || header.problem.code == "lfs_pointer";
    corpus_.report_problem(found.destination.entry, header, is_unseen ? Level::warning : Level::note);
  }

  void load(const Found& found) {
    const auto& [path, location, destination, standing] = found;
    const auto& format = *location.format;
    const bool is_constitution = format.constitution || config::matches(config_.constitution, path);
    const bool is_file = destination.kind == Destination::Kind::file;
    std::vector<Diagnostic> remarks;
    Trigger trigger;
    if (is_file && format.trigger != nullptr && !location.is_named_file()) {
      FrontMatter front_matter(corpus_.parsed(destination.entry, format).header, destination.entry.path, remarks);
      trigger = format.trigger(front_matter);
    }
    // A list in one agent's rule folder is that agent's.
    const bool is_teams =
        format.binds_all && trigger.made_for.empty() && (location.is_named_file() || format.read != read_rule_list);
    const Loading loading{
        loader_.ways_to(found, trigger), format.task ? destination.entry.path : location.mode + trigger.mode,
        format.task, is_constitution || is_teams || (location.where.empty() && standing == Found::Standing::included),
        location.folder.empty() ? std::vector<std::string>() : trigger.globs};
    if (is_file)
      corpus_.meant.try_emplace(destination.entry.path,
                                Gathering::Meant{loading.ways.front().load.scope.globs, format.task});
    if (!corpus_.is_wanted(loading)) return;
    std::ranges::move(remarks, std::back_inserter(corpus_.diagnostics));
    if (is_file)
      std::ranges::move(loader_.remarks_on(found, trigger, loading.ways), std::back_inserter(corpus_.diagnostics));
    if (!is_file) {
      for (const auto& link : destination.links) corpus_.entries[link.path] = link;
      corpus_.diagnostics.push_back(dead_end_of_link(path, destination, Level::error));
      return;
    }
    if (!corpus_.add(destination, format, loading)) return;
    RuleFile& file = corpus_.files.at(destination.entry.path);
    file.constitution |= is_constitution;
    if (audience_of(found) == Header::Audience::maybe_agents) {
      file.doubt = "that the policy binds coding agents (list it under `include` if it does)";
      file.other_globs.clear();
    }
    if (path != file.path) add_one(file.aliases, path);
    if (!format.task && !corpus_.header_at(file.path).imports.empty()) load_imports(found, loading);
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
      for (const auto& import : corpus_.header_at(importer).imports) {
        if (++imports_followed_ > most_imports_followed) return report_too_many_imports(importer, import);
        const bool from_root = import.spelling == Import::Spelling::file_reference;
        const auto target = find_import_target(
            source_, import, importer, from_root ? std::vector{found.location.folder} : folders, corpus_.diagnostics);
        if (!target || config::matches(config_.exclude, target->entry.path)) continue;
        const auto& path = target->entry.path;
        const Place place{importer, import.line, import.line};
        if (contains(chain, path)) {
          corpus_.diagnostics.push_back({place, "import_cycle", Level::note,
                                         fmt::format("importing `{}` closes a cycle, which is cut here", path)});
        } else if (chain.size() > longest_import_chain && !reached.contains({path, nullptr})) {
          corpus_.diagnostics.push_back(
              {place, "import_too_deep", Level::warning,
               fmt::format("no agent follows more than five imports in a row, so `{}` is not loaded", path)});
        } else {
          Loading further = loading;
          further.ways = loader_.ways_through(loading.ways, import, importer, path, chain.size());
          // Where no agent follows it, the model sees only a name.
          if (!loading.binds_all && std::ranges::none_of(further.ways, &Way::profile)) continue;
          std::erase_if(further.ways, [&](const Way& way) { return !reached.emplace(path, way.profile).second; });
          if (!corpus_.is_wanted(further) || further.ways.empty() ||
              !corpus_.add(*target, format_by_extension(path), further))
            continue;
          chains.emplace_back(chain, std::move(further)).first.push_back(path);
        }
      }
    }
  }

  void report_too_many_imports(const std::string& importer, const Import& import) {
    if (imports_followed_ > most_imports_followed + 1) return;
    corpus_.diagnostics.push_back(
        {{importer, import.line, import.line},
         "too_many_imports",
         Level::error,
         "the rule files lead through more than 100,000 imports, so rcg follows no more. List files "
         "that import each other under `exclude`"});
  }

  // Each of the file's rules gets a copy of its scope.
  void limit_scope(RuleFile& file) {
    if (weight_of(file.scope.globs) * rules_within(file.bytes) <= CopyBudget::most_bytes) return;
    file.scope.globs = {"**"};
    corpus_.diagnostics.push_back({{file.path},
                                   "unsupported_glob",
                                   Level::warning,
                                   "this file has too many globs for its length; rcg applies the rules to every file"});
  }

  FileLookup& source_;
  const config::Config& config_;
  Gathering corpus_;
  Loader loader_;
  std::vector<std::string> other_policies_;
  std::size_t imports_followed_ = 0;
};

}  // namespace

Resolution resolve(FileLookup& source, const config::Config& config, const HeaderOf& header_of) {
  return Resolver(source, config, header_of).run();
}

}  // namespace rcg::formats
