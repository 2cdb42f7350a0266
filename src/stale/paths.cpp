#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>
#include <span>

#include "rcg/mentions/mentions.hpp"
#include "rcg/support/paths.hpp"
#include "stale/inquiry.hpp"

namespace rcg::stale {
namespace {

using Form = Mention::Form;

std::string without_slash(std::string_view path) { return std::string(path.substr(0, path.find_last_not_of('/') + 1)); }

// One mention of a path, and the folders that it may start from, the likeliest first.
struct NamedPath {
  const Mention& mention;
  std::string name;  // without a closing slash
  std::vector<std::string> bases;

  std::vector<std::string> readings_of(std::string_view path) const {
    std::vector<std::string> readings;
    for (const std::string& base : bases) {
      if (const auto full = resolved(base, path); full && !contains(readings, *full)) readings.push_back(*full);
    }
    return readings;
  }
  bool climbs() const { return name.starts_with("../"); }
  bool is_bare() const { return !has_text(name, "/"); }
};

class PathCheck {
 public:
  PathCheck(Inquiry& inquiry, const Source& source) : inquiry_(inquiry), source_(source), tree_(inquiry.tree()) {}

  void run() {
    std::map<int, std::vector<const Mention*>> diagrams;
    for (const Mention& mention : source_.file.mentions) {
      if (mention.kind != Mention::Kind::path) continue;
      if (mention.form == Form::diagram) {
        diagrams[mention.group].push_back(&mention);
      } else if (mention.stance != Mention::Stance::dismissed) {
        check_name({mention, without_slash(mention.name), bases_of(mention)});
      }
    }
    for (const auto& [group, entries] : diagrams) check_diagram(entries);
  }

 private:
  std::vector<std::string> bases_of(const Mention& mention) const {
    std::vector<std::string> own;
    for (std::string folder = source_.path; !folder.empty();) own.push_back(folder = folder_of(folder));
    if (mention.form == Form::link && mention.name.starts_with("../")) return {own.front()};
    std::vector<std::string> bases = own;
    for (const std::string& named : mention.folders) {
      for (const std::string& base : own) {
        if (const auto folder = resolved(base, named); folder && !contains(bases, *folder)) bases.push_back(*folder);
      }
    }
    return bases;
  }

  // Code names a module without its extension, and TypeScript names one by what it compiles to.
  bool is_module(const std::string& name) {
    const bool is_compiled = name.ends_with(".js");
    if (!is_compiled && mentions::has_known_extension(name)) return false;
    const std::string stem = is_compiled ? name.substr(0, name.size() - 3) : name;
    if (is_compiled)
      return has_text(stem, "./") && !tree_.paths_ending(std::string(name_of_file(stem)) + ".ts").empty();
    constexpr std::string_view kExtensions[] = {".ts", ".tsx",   ".js",  ".jsx", ".py",   ".rs",   ".rb",
                                                ".go", ".md",    ".mdc", ".vue", ".php",  ".java", ".kt",
                                                ".cs", ".swift", ".sh",  ".yml", ".yaml", ".json"};
    return std::ranges::any_of(kExtensions, [&](std::string_view extension) {
      return !tree_.paths_ending(stem + std::string(extension)).empty();
    });
  }

  // Whether it starts in a folder of the project, and so is no package's name or another project's path.
  bool is_anchored(const NamedPath& path) {
    const std::size_t slash = path.name.find('/', path.name.find_first_not_of("./"));
    if (slash == std::string::npos) return false;
    return std::ranges::any_of(path.readings_of(path.name.substr(0, slash)),
                               [&](const std::string& start) { return tree_.has_folder(start); });
  }

  // A file of that name is in another folder, on a path that has something else in common with this one.
  bool is_misplaced(const NamedPath& path) {
    const std::vector<std::string> namesakes = tree_.paths_ending(name_of_file(path.name));
    if (path.is_bare() || namesakes.size() != 1 || !is_below(namesakes.front(), source_.home)) return false;
    // It may start with the name of this project, or of another.
    if (!path.climbs() && facts::ends_in_path(path.name, namesakes.front())) return false;
    const std::string folder = folder_of(path.name);
    const std::vector<std::string_view> parts = split(namesakes.front(), '/');
    const bool is_related =
        std::ranges::any_of(split(folder, '/'), [&](std::string_view part) { return contains(parts, part); });
    return mentions::has_known_extension(path.name)
               ? is_related || (path.climbs() && !mentions::is_source_code(path.name))
               : path.name.starts_with('.') && has_text(name_of_file(path.name), "-");
  }

  // A document that some rule has the agent write, or calls optional, may be absent wherever it is named.
  bool is_made_on_demand(const NamedPath& path) const {
    if (path.mention.form == Form::link || path.is_bare() || !path.name.ends_with(".md")) return false;
    return std::ranges::any_of(inquiry_.sources, [&](const Source& source) {
      return std::ranges::any_of(source.file.mentions, [&](const Mention& other) {
        return other.stance == Mention::Stance::loose && other.name == path.name;
      });
    });
  }

  // Whether the tree alone shows that the line is wrong.
  bool is_disproved(const NamedPath& path) {
    const Mention& mention = path.mention;
    const bool is_file = mentions::has_known_extension(path.name);
    if (mention.stance > Mention::Stance::illustrative || mentions::is_made_locally(path.name) || !has_code())
      return false;
    if (!source_.is_generic && mention.form != Form::argument && is_misplaced(path)) return true;
    if (mention.stance != Mention::Stance::asserted) return false;
    if (mention.form == Form::link) return is_file || (!path.is_bare() && !source_.is_occasional());
    if (path.is_bare())
      return !source_.is_occasional() && mention.form == Form::code && mentions::is_conventional_file(path.name);
    if (mention.form == Form::argument || path.climbs() || !is_anchored(path)) return false;
    const bool is_folder = mention.form == Form::code && std::ranges::count(mention.name, '/') > 1 &&
                           (mention.name.ends_with('/') ||
                            std::ranges::any_of(path.readings_of(folder_of(path.name)),
                                                [&](const std::string& above) { return tree_.has(above); }));
    if (!source_.is_occasional()) return is_file || is_folder;
    // A task makes many of the files that it names, but not those of its own folder, and seldom code.
    const bool is_own = name_of_file(source_.path) == "SKILL.md" &&
                        tree_.has_folder(in_folder(path.bases.front(), folder_of(path.name)));
    return is_file && (is_own || (!source_.is_generic && mentions::is_source_code(path.name)));
  }

  void check_name(const NamedPath& path) {
    const Mention& mention = path.mention;
    const std::vector<std::string> readings = path.readings_of(path.name);
    if (readings.empty() || !seen_.emplace(mention.line, path.name).second) return;
    const auto there = std::ranges::find_if(readings, [&](const std::string& full) { return tree_.has(full); });
    if (there != readings.end()) return inquiry_.note(source_, mention.line, "path", path.name, true, {*there});
    if (!std::ranges::all_of(readings, [&](const std::string& full) { return tree_.surely_lacks(full); })) return;

    const bool is_exact = mention.form == Form::link || path.climbs();
    const bool is_elsewhere = (!is_exact && !tree_.paths_ending(path.name).empty()) || is_module(path.name);
    // A bare name still fits a file that has only moved.
    if (is_elsewhere && path.is_bare() && (source_.home.empty() || is_named_below_home(path))) return;
    const bool is_telling = path.is_bare() ? mentions::is_source_code(path.name) || path.name.ends_with(".md")
                                           : mention.form != Form::prose || mentions::has_known_extension(path.name);
    const std::optional<Loss> loss = inquiry_.project.loss_of(facts::PathQuery{
        readings, is_exact || is_elsewhere || !is_telling ? "" : path.name, source_.home, mention.name.ends_with('/')});
    if (!is_elsewhere) inquiry_.note(source_, mention.line, "path", path.name, false);
    const bool is_proved = !is_elsewhere && is_disproved(path) && !is_made_on_demand(path);
    if (loss && (is_proved || is_about(*loss, path, is_elsewhere))) return report_loss(path, *loss, is_proved);
    if (is_proved) {
      report_absence(path, "missing_path");
    } else if (!is_elsewhere && inquiry_.wants("possibly_missing_path", "path") && is_anchored(path) && has_code()) {
      report_absence(path, "possibly_missing_path");
    }
  }

  bool is_named_below_home(const NamedPath& path) {
    return std::ranges::any_of(tree_.paths_ending(path.name),
                               [&](const std::string& found) { return is_below(found, source_.home); });
  }

  // Whether the line means the very thing that was lost, and counts on it.
  bool is_about(const Loss& loss, const NamedPath& path, bool is_elsewhere) {
    const Mention& mention = path.mention;
    if (mentions::is_made_locally(path.name) || (source_.is_generic && path.is_bare())) return false;
    if (mention.form == Form::prose && path.is_bare() && !mentions::has_known_extension(path.name)) return false;
    if (!inquiry_.was_said_before(source_, mention.written, loss))
      return !is_elsewhere && source_.counts_on(mention) && !path.is_bare() && mention.form != Form::argument;
    if (is_elsewhere)
      return path.is_bare() ? is_below(loss.path, source_.home) && mention.stance == Mention::Stance::asserted
                            : !loss.became.empty();
    // What is made as the work goes on comes and goes.
    const bool is_data = mention.form == Form::argument && mentions::has_known_extension(path.name) &&
                         !mentions::is_source_code(path.name);
    return !loss.became.empty() || inquiry_.is_this_change(loss.when) ||
           (mention.stance != Mention::Stance::loose && !is_data);
  }

  struct Placing {
    std::string base;
    std::size_t skipped = 0;  // bytes of each name: the top folder may be the project's name
    std::size_t found = 0;
  };

  // Where most of its entries are.
  Placing place_diagram(const std::vector<const Mention*>& entries) {
    const std::string& first = entries.front()->name;
    const std::string top = without_slash(first) + '/';
    const bool has_one_top = std::ranges::all_of(std::span(entries).subspan(1),
                                                 [&](const Mention* entry) { return entry->name.starts_with(top); });
    std::vector<Placing> placings;
    for (const std::string& base : bases_of(*entries.front())) placings.push_back({base});
    for (const std::string& base : has_one_top ? bases_of(*entries.front()) : std::vector<std::string>())
      placings.push_back({base, top.size()});
    for (const std::string& found : tree_.paths_ending(first))
      placings.push_back({without_slash(found.substr(0, found.size() + 1 - top.size()))});
    for (Placing& placing : placings) {
      placing.found = std::ranges::count_if(entries, [&](const Mention* entry) {
        return entry->name.size() > placing.skipped &&
               tree_.has(in_folder(placing.base, without_slash(entry->name.substr(placing.skipped))));
      });
    }
    return *std::ranges::max_element(placings, {}, &Placing::found);
  }

  void check_diagram(const std::vector<const Mention*>& entries) {
    const Placing placing = place_diagram(entries);
    // One that is mostly absent is a plan, or a pattern to follow.
    const bool describes =
        placing.found >= 2 && 3 * placing.found >= 2 * (entries.size() - (placing.skipped > 0 ? 1 : 0));
    std::string absent_folder;
    for (const Mention* entry : entries) {
      if (entry->name.size() <= placing.skipped || entry->stance == Mention::Stance::dismissed) continue;
      const NamedPath path{*entry, without_slash(entry->name.substr(placing.skipped)), {placing.base}};
      const std::string full = in_folder(placing.base, path.name);
      if ((!absent_folder.empty() && is_below(full, absent_folder)) || !tree_.surely_lacks(full)) continue;
      if (mentions::is_made_locally(path.name) || is_module(full)) continue;
      absent_folder = full;
      const bool is_path = has_text(entry->written, "/") || has_text(entry->written, ".");
      const bool is_proved = describes && is_path && source_.counts_on(*entry) && has_code() &&
                             (!path.is_bare() || tree_.paths_ending(path.name).empty());
      const std::optional<Loss> loss = inquiry_.project.loss_of(facts::PathQuery{{full}});
      const bool is_meant = loss && (entry->stance != Mention::Stance::loose || !loss->became.empty());
      if (loss && (is_proved || (is_meant && inquiry_.was_said_before(source_, entry->written, *loss)))) {
        report_loss(path, *loss, is_proved);
      } else if (is_proved) {
        report_absence(path, "missing_path");
      }
    }
  }

  bool has_code() { return tree_.has_code(inquiry_.project.state().corpus_root); }

  void report_absence(const NamedPath& path, const char* code) {
    const std::vector<std::string> namesakes = tree_.paths_ending(name_of_file(path.name));
    Report report{path.mention.line, "path", fmt::format("`{}` does not exist", path.name)};
    report.code = code;
    // In a diff it would make an old fault look new.
    if (namesakes.size() == 1 && inquiry_.project.looks_at_commits()) {
      report.message += fmt::format(", though `{}` does", namesakes.front());
      report.evidence = {namesakes.front()};
    }
    inquiry_.report(source_, std::move(report));
  }

  void report_loss(const NamedPath& path, const Loss& loss, bool is_proved) {
    Report report{path.mention.line,           "path",         "",        {loss.became},
                  corrections_for(path, loss), "missing_path", !is_proved};
    if (inquiry_.is_this_change(loss.when)) {
      report.code = "removed_path";
      report.message =
          loss.became.empty()
              ? fmt::format("this change deletes or moves `{}`, but this line still names it", loss.path)
              : fmt::format("this change renames `{}` to `{}`, but this line still names it", loss.path, loss.became);
    } else {
      report.message = fmt::format("`{}` does not exist: {} {}", path.name, inquiry_.author_of(loss.when),
                                   loss.became.empty() ? fmt::format("removed `{}`", loss.path)
                                                       : fmt::format("moved it, and it is now `{}`", loss.became));
    }
    inquiry_.report(source_, std::move(report));
  }

  // Whether the line may mean something else than the one thing that history has followed.
  bool is_doubtful_move(const NamedPath& path, const Loss& loss) {
    // It has only sunk, and the line may well count from the folder that now holds it.
    if (path.mention.form != Form::link && !path.climbs() && facts::ends_in_path(loss.became, path.name)) return true;
    if (name_of_file(loss.path) == name_of_file(loss.became) || folder_of(loss.path) == folder_of(loss.became))
      return false;
    // With both a new name and a new place, it may be just one part of what was split up.
    const std::string stem = loss.path.substr(0, loss.path.rfind('.'));
    return tree_.has_folder(loss.became) || path.is_bare() || (!stem.empty() && is_below(loss.became, stem));
  }

  // The new path, from the same folder as the old one. Nothing unless the line was written for the old one.
  std::vector<Correction> corrections_for(const NamedPath& path, const Loss& loss) {
    const Mention& mention = path.mention;
    if (loss.became.empty() || !inquiry_.was_said_before(source_, mention.written, loss)) return {};
    if (mentions::is_retired(loss.became) && !mentions::is_retired(loss.path)) return {};
    if (is_doubtful_move(path, loss)) return {};
    const std::string old_name = without_slash(mention.form == Form::diagram ? mention.written : mention.name);
    std::string new_name;
    if (path.climbs() || (mention.form == Form::link && resolved(path.bases.front(), old_name) == loss.path)) {
      if (resolved(path.bases.front(), old_name) != loss.path) return {};
      new_name = std::filesystem::path('/' + loss.became).lexically_relative('/' + path.bases.front()).generic_string();
    } else if (facts::ends_in_path(loss.path, old_name)) {
      const std::string base = without_slash(loss.path.substr(0, loss.path.size() - old_name.size()));
      if (!is_below(loss.became, base)) return {};
      new_name = path_from(base, loss.became);
      // The rest of a diagram would have to move too.
      if (mention.form == Form::diagram && folder_of(new_name) != folder_of(old_name)) return {};
    }
    const auto names_it = [&](const Mention& other) {
      return other.group == mention.group && without_slash(other.written) == new_name;
    };
    if (new_name.empty() || std::ranges::any_of(source_.file.mentions, names_it)) return {};
    std::string written = mention.written;
    written.replace(written.rfind(old_name), old_name.size(), new_name);
    Replacements replacements{{mention.written, written}};
    // A link's text often repeats its target.
    if (mention.form == Form::link || mention.form == Form::code) replacements.emplace_back(old_name, new_name);
    if (mention.form == Form::link && mentions::has_known_extension(loss.path)) {
      replacements.emplace_back(loss.path, loss.became);
      replacements.emplace_back(name_of_file(loss.path), name_of_file(loss.became));
    }
    return inquiry_.correct(source_, mention.line, replacements);
  }

  Inquiry& inquiry_;
  const Source& source_;
  facts::Tree& tree_;
  std::set<std::pair<int, std::string>> seen_;
};

}  // namespace

void check_paths(Inquiry& inquiry, const Source& source) {
  if (inquiry.wants("missing_path", "path") || inquiry.wants("removed_path", "path") ||
      inquiry.wants("possibly_missing_path", "path"))
    PathCheck(inquiry, source).run();
}

}  // namespace rcg::stale
