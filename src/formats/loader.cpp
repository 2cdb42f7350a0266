#include "formats/loader.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "rcg/glob/glob.hpp"
#include "rcg/support/paths.hpp"

namespace rcg::formats {
namespace {

// A file in a rule folder is named by its path from the folder that it governs.
ChainSeat seat_of(const Found& found) {
  const Location& location = found.location;
  const auto name = ascii_lower(found.path.substr(location.folder.empty() ? 0 : location.folder.size() + 1));
  const bool shares_seat = (location.is_named_file() || location.format->binds_all) && !location.format->seat.empty();
  return {shares_seat ? std::string(location.format->seat) : name, location.folder, name.ends_with(".override.md")};
}

Trigger with_bare_names_at_top(Trigger trigger) {
  for (auto& written : trigger.written) {
    if (!has_text(written, "/") && !written.starts_with('!')) written.insert(0, "./");
  }
  std::vector<std::string> reported_already;
  trigger.globs = to_globs(trigger.written, reported_already);
  return trigger;
}

std::string doubt_about(const Trigger& trigger, const Profile& profile) {
  if (trigger.is_guess) return fmt::format("when {} loads a rule that has no `trigger`", profile.agent.title);
  if (trigger.written.empty()) return "";
  const GlobDialect& dialect = profile.globs;
  const auto has_braces = [](const std::string& written) { return has_text(written, "{"); };
  if (trigger.is_list && !dialect.yaml_list.empty()) return std::string(dialect.yaml_list);
  if (std::ranges::any_of(trigger.written, has_braces) && !dialect.braces.empty()) return std::string(dialect.braces);
  if (!trigger.is_list && trigger.written.size() > 1 && !dialect.comma_list.empty())
    return std::string(dialect.comma_list);
  return std::string(dialect.any);
}

std::string advice_on_case(std::string_view name) {
  return fmt::format("agents look for `{}`, and may not find this file where letter case counts, as on Linux", name);
}

}  // namespace

Loader::Loader(FileLookup& source, const config::Config& config)
    : source_(source), is_narrowed_(!config.agent.empty()), are_named_(is_narrowed_ || !config.agents.empty()) {
  const std::vector<std::string> named = is_narrowed_ ? std::vector{config.agent} : config.agents;
  for (const Profile& profile : all_profiles()) {
    if (are_named_ ? contains(named, profile.agent.name) : profile.is_product) profiles_.push_back(&profile);
  }
}

bool Loader::is_only_for_others(std::string_view path) const {
  if (!are_named_) return false;
  const auto location = locate(path);
  const std::string as_folder = fmt::format("/{}/", path);
  const auto is_at = [&](std::string_view where) {
    // A symlink may stand for a folder on the way there.
    return has_text(as_folder, fmt::format("/{}/", split(where, '/').front()));
  };
  const auto looks_there = [&](const Profile& profile) {
    return std::ranges::any_of(profile.reads, [&](const Reads& row) {
      return location ? lists(row.where, location->where) : std::ranges::any_of(split_words(row.where), is_at);
    });
  };
  return std::ranges::any_of(all_profiles(), looks_there) &&
         std::ranges::none_of(profiles_, [&](const Profile* profile) { return looks_there(*profile); });
}

void Loader::add_present(const Found& found) {
  const Location& location = found.location;
  if (location.unread) return;
  present_.try_emplace({location.where, location.folder, location.mode}, found.path);
  for (const Profile& profile : all_profiles()) {
    if (lists(profile.signs, location.where)) shown_.insert(&profile);
  }
}

bool Loader::is_in_use(const Profile& profile) const { return are_named_ || shown_.contains(&profile); }

const AgentSettings& Loader::settings_of(const Profile& profile) {
  const auto [settings, is_new] = settings_.try_emplace(&profile);
  if (is_new) settings->second = read_agent_settings(source_, profile.agent.name);
  return settings->second;
}

std::string Loader::first_present(std::string_view names, const std::string& folder, const std::string& mode) const {
  for (const auto where : split_words(names)) {
    if (const auto file = present_.find({where, folder, mode}); file != present_.end()) return file->second;
  }
  return "";
}

const Reads* Loader::row_for(const Profile& profile, const Found& found, const Trigger& trigger) {
  static constexpr Reads enforced{.in_prompt = false};
  static constexpr Reads generated{.proviso = "once its files are generated"};
  const Location& location = found.location;
  const AgentSettings& settings = settings_of(profile);
  for (const NamedFiles& named : settings.more_files) {
    if (glob::list_matches(named.globs, found.path))
      return named.format.empty() ? &profile.named_in_settings : &enforced;
  }
  if (std::ranges::any_of(trigger.made_for, [&](const std::string& name) { return is_called(profile, name); }))
    return &generated;
  for (const Reads& row : profile.reads) {
    if (lists(row.where, location.where) && (row.reach != Reach::root || location.folder.empty()) &&
        (!row.borrowed || is_in_use(profile)))
      return &row;
  }
  const bool is_named = settings.names(found.path) && folder_of(found.path) == location.folder;
  return is_named ? &profile.named_in_settings : nullptr;
}

bool Loader::accepts(const Profile& profile, const Reads& row, const Found& found, const Trigger& trigger) {
  const Location& location = found.location;
  const auto refuse = [&](const char* code, Level level, const std::string& cause, Refusal::Weight weight) {
    const auto message = fmt::format("{} does not load this file: {}", profile.agent.title, cause);
    refusals_.push_back({&profile, found.destination.entry.path, {{found.path}, code, level, message}, weight});
    return false;
  };
  if (location.unread && !row.where.empty()) {
    return refuse("unread_extension", Level::warning,
                  fmt::format("in {} it reads only `*{}`", location.where, location.format->extensions.front()),
                  Refusal::Weight::if_unloaded);
  }
  if (!location.is_named_file() && location.format->read == read_rule_list && !row.any_extension)
    return refuse("unread_extension", Level::note, fmt::format("in {} it reads no YAML or JSON", location.where),
                  Refusal::Weight::if_asked);

  auto shadow = first_present(row.unless_beside, location.folder, location.mode);
  if (shadow.empty()) shadow = first_present(row.unless_at_root, "", "");
  if (!shadow.empty()) {
    return refuse("shadowed", Level::note, fmt::format("`{}` takes its place", shadow),
                  lists(profile.signs, location.where) ? Refusal::Weight::always : Refusal::Weight::if_unloaded);
  }
  if (trigger.is_guess && profile.without_trigger == WithoutTrigger::dropped)
    return refuse("missing_trigger", Level::warning, "its front matter needs a `trigger`, such as `trigger: always_on`",
                  Refusal::Weight::if_unloaded);

  const bool is_buried = lists(profile.flat_folders, location.where) &&
                         folder_of(found.path).size() >= in_folder(location.folder, location.where).size();
  if (is_buried && !source_.find(in_folder(location.folder, profile.folder_index))) {
    return refuse("unread_folder", Level::warning,
                  fmt::format("it reads no subfolder of {} unless {} lists it", location.where, profile.folder_index),
                  Refusal::Weight::if_unloaded);
  }
  const auto depth = [&] {
    return std::ranges::count(path_from(location.folder, found.path), '/') - std::ranges::count(location.where, '/');
  };
  if (lists(profile.flat_skills, location.where) && depth() != 1) {
    return refuse("unread_folder", Level::warning, fmt::format("it looks only for {}NAME/SKILL.md", location.where),
                  Refusal::Weight::always);
  }
  const AgentSettings& settings = settings_of(profile);
  const auto excludes = [&](const std::string& pattern) { return glob::matches(pattern, found.path); };
  if (row.in_prompt && std::ranges::any_of(settings.excluded, excludes))
    return refuse("excluded_by_agent", Level::note, fmt::format("{} excludes it", settings.file),
                  Refusal::Weight::if_asked);
  return true;
}

std::vector<Way> Loader::ways_to(const Found& found, const Trigger& trigger) {
  const Location& location = found.location;
  const Scope meant = scope_of(trigger, location.folder);
  std::vector<Way> ways;
  ways.reserve(profiles_.size() + 1);
  ways.push_back({{.scope = meant, .entry = found.path, .seat = seat_of(found)}});
  for (const Profile* profile : profiles_) {
    const Reads* row = row_for(*profile, found, trigger);
    if (row == nullptr || !accepts(*profile, *row, found, trigger)) continue;
    const bool is_doubted = !row->doubt.empty() && (row->doubt_beside.empty() ||
                                                    !first_present(row->doubt_beside, location.folder, "").empty());
    const bool reads_otherwise = profile->globs.bare_names_at_top && !trigger.written.empty();
    Load load{.agent = std::string(profile->agent.name),
              .scope = reads_otherwise ? scope_of(with_bare_names_at_top(trigger), location.folder) : meant,
              .entry = found.path,
              .seat = {std::string(row->chain), location.folder},
              .proviso = std::string(row->proviso),
              .doubt = is_doubted ? std::string(row->doubt) : doubt_about(trigger, *profile),
              .in_prompt = row->in_prompt};
    ways.push_back({std::move(load), profile, location.where, row->imports});
  }
  return ways;
}

std::vector<Diagnostic> Loader::remarks_on(const Found& found, const Trigger& trigger,
                                           const std::vector<Way>& ways) const {
  const Location& location = found.location;
  std::vector<Diagnostic> remarks;
  if (location.format->name == "skill" && !location.where.empty() && name_of_file(found.path) != "SKILL.md") {
    remarks.push_back({{found.path}, "unread_name", Level::note, advice_on_case("SKILL.md")});
  }
  const auto own = std::ranges::find_if(
      ways, [&](const Way& way) { return way.profile != nullptr && lists(way.profile->signs, location.where); });
  if (own == ways.end()) return remarks;
  const auto name = location.where.substr(location.where.starts_with('/') ? 1 : 0);
  const bool is_alone = first_present(location.where, location.folder, location.mode) == found.path;
  if (location.is_named_file() && is_alone && location.mode.empty() && !has_text(name, "*") &&
      !found.path.ends_with(name)) {
    remarks.push_back({{found.path}, "unread_name", Level::note, advice_on_case(name)});
  }
  if (trigger.is_guess || !trigger.lacks.empty()) {
    const std::string_view title = own->profile->agent.title;
    remarks.push_back(
        {{found.path},
         "missing_trigger",
         Level::note,
         trigger.is_guess
             ? fmt::format(
                   "it is unconfirmed when {} loads a rule without a `trigger`; add one, such as `trigger: always_on`",
                   title)
             : fmt::format("{} loads this file only when someone names it: its front matter has no {}", title,
                           trigger.lacks)});
  }
  return remarks;
}

bool Loader::resolves(const Way& way, const Import& import, const std::string& importer, const std::string& target) {
  const auto base = way.profile->imports.base;
  if (base == ImportDialect::Base::either) return true;
  const auto path = import.target.substr(0, import.target.find('#'));
  const auto leads_there = [&](const std::string& folder) {
    return follow(source_, in_folder(folder, path)).entry.path == target;
  };
  if (base == ImportDialect::Base::governed_folder) return leads_there(way.load.seat.folder);
  // No vendor says whether a symlink's imports start from the link or from its target.
  return !path.starts_with('/') &&
         (leads_there(folder_of(importer)) || (way.load.import.file.empty() && leads_there(folder_of(way.load.entry))));
}

std::vector<Way> Loader::ways_through(const std::vector<Way>& ways, const Import& import, const std::string& importer,
                                      const std::string& target, std::size_t hop) {
  const Place place{importer, import.line, import.line};
  const auto follows = [&](const Way& way) {
    const ImportDialect& dialect = way.profile->imports;
    const auto refuse = [&](const char* code, Level level, const std::string& cause) {
      const auto message = fmt::format("{} does not load `{}`: {}", way.profile->agent.title, target, cause);
      // A path in another agent's file may be meant as no more than a pointer.
      const bool is_meant = (level == Level::warning || import.fills_line) && lists(way.profile->signs, way.where);
      refusals_.push_back({way.profile,
                           target,
                           {place, code, level, message},
                           is_meant ? Refusal::Weight::if_unloaded : Refusal::Weight::if_asked});
      return false;
    };
    if (!way.follows_imports || dialect.spelling != import.spelling)
      return refuse("import_not_followed", Level::note, "it follows no such import, so the model sees only the name");
    if (hop > dialect.hops) {
      return refuse("import_too_deep", dialect.hops > 1 ? Level::warning : Level::note,
                    fmt::format("this is import {} in a row, and it follows {}", hop, dialect.hops));
    }
    if (dialect.must_stand_alone && !import.stands_alone)
      return refuse("broken_import", Level::warning,
                    "it needs white space, not punctuation, on both sides of an import");
    if (resolves(way, import, importer, target)) return true;
    const auto from = std::filesystem::path("/" + folder_of(importer));
    return refuse("broken_import", Level::warning,
                  fmt::format("it looks for an import from the importing file's folder, so write `{}`",
                              std::filesystem::path("/" + target).lexically_relative(from).generic_string()));
  };
  std::vector<Way> further;
  for (Way way : ways) {
    if (way.profile != nullptr && !follows(way)) continue;
    way.load.import = place;
    if (way.profile != nullptr && way.load.proviso.empty()) way.load.proviso = way.profile->imports.proviso;
    further.push_back(std::move(way));
  }
  return further;
}

std::vector<Diagnostic> Loader::refusals(const std::map<std::string, RuleFile>& files) const {
  std::vector<Diagnostic> diagnostics;
  for (const auto& [profile, path, diagnostic, weight] : refusals_) {
    const auto file = files.find(path);
    const auto agents = file == files.end() ? std::vector<std::string>() : file->second.agents;
    const bool is_of_import = diagnostic.place.line > 0;
    if (contains(agents, profile->agent.name) || (!are_named_ && file == files.end() && !is_of_import)) continue;
    if (is_narrowed_ || weight == Refusal::Weight::always || (weight == Refusal::Weight::if_unloaded && agents.empty()))
      diagnostics.push_back(diagnostic);
  }
  return diagnostics;
}

}  // namespace rcg::formats
