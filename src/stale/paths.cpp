#include <algorithm>
#include <map>
#include <set>

#include "rcg/mentions/mentions.hpp"
#include "rcg/support/paths.hpp"
#include "stale/named_path.hpp"

namespace rcg::stale {
namespace {

using Form = Mention::Form;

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
        check_name({source_, mention, without_slash(mention.name), bases_of(source_, mention)});
      }
    }
    for (const auto& [group, entries] : diagrams) check_diagram(inquiry_, source_, entries);
  }

 private:
  // Whether it starts in a folder of the project, and so is no package's name or another project's path.
  bool is_anchored(const NamedPath& path) {
    const std::size_t slash = path.name.find('/', path.name.find_first_not_of("./"));
    if (slash == std::string::npos) return false;
    return std::ranges::any_of(path.readings_of(path.name.substr(0, slash)),
                               [&](const std::string& start) { return tree_.has_folder(start); });
  }

  // An example is real if its file is close by.
  bool is_misplaced(const NamedPath& path) {
    const std::optional<std::string> place = true_place_of(tree_, path);
    if (!place || path.mention.stance == Mention::Stance::asserted || path.climbs()) return place.has_value();
    return std::ranges::any_of(path.readings_of(folder_of(path.name)), [&](const std::string& folder) {
      return is_below(*place, folder_of(folder).empty() ? folder : folder_of(folder)) ||
             (!folder_of(*place).empty() && is_below(folder, folder_of(*place)));
    });
  }

  // A document that some rule has the agent write, or calls optional, may be absent wherever it is named.
  bool is_made_on_demand(const NamedPath& path) const {
    if (path.mention.form == Form::link || !path.name.ends_with(".md")) return false;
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
    if (mention.stance > Mention::Stance::illustrative || mentions::is_made_locally(path.name) || !inquiry_.has_code())
      return false;
    if (!source_.is_generic && mention.form != Form::argument && is_misplaced(path)) return true;
    if (mention.stance != Mention::Stance::asserted) return false;
    // A skill may carry another project's document as a sample.
    if (source_.is_generic && source_.file.followed && !path.is_bare() && !path.climbs() && !is_anchored(path))
      return false;
    if (mention.form == Form::link) return is_file || (!path.is_bare() && !source_.is_occasional());
    if (path.is_bare())
      return !source_.is_occasional() && mention.form == Form::code && mentions::is_conventional_file(path.name);
    if (mention.form == Form::argument || path.climbs() || !is_anchored(path)) return false;
    // Tools make the folders below a hidden one as they go.
    const bool is_folder = mention.form == Form::code && std::ranges::count(mention.name, '/') > 1 &&
                           !path.name.starts_with('.') &&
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
    const bool is_elsewhere = (!is_exact && is_short_for_a_real_path(tree_, path)) || is_module(tree_, path.name);
    // A bare name still fits a file that has only moved.
    if (is_elsewhere && path.is_bare() && (source_.home.empty() || is_named_below_home(path))) return;
    const bool is_telling = path.is_bare() ? mentions::is_source_code(path.name) || path.name.ends_with(".md")
                                           : mention.form != Form::prose || mentions::has_known_extension(path.name);
    const std::optional<Loss> loss = inquiry_.project.loss_of(facts::PathQuery{
        readings, is_exact || is_elsewhere || !is_telling ? "" : path.name, source_.home, mention.name.ends_with('/')});
    if (!is_elsewhere) inquiry_.note(source_, mention.line, "path", path.name, false);
    const bool is_proved = !is_elsewhere && is_disproved(path) && !is_made_on_demand(path);
    if (loss && (is_proved || is_about(*loss, path, is_elsewhere)))
      return report_loss(inquiry_, path, *loss, is_proved);
    if (is_proved) {
      report_absence(inquiry_, path, "missing_path");
    } else if (!is_elsewhere && inquiry_.wants("possibly_missing_path", "path") && is_anchored(path) &&
               inquiry_.has_code()) {
      report_absence(inquiry_, path, "possibly_missing_path");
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
    // A bare name that is no plain statement, or is not set apart as code, is mostly a kind of file.
    const bool is_marked = mention.form != Form::prose || path.name.ends_with(".md");
    if (path.is_bare() && (!is_marked || mention.stance != Mention::Stance::asserted)) return false;
    if (loss.became.empty() && !inquiry_.is_this_change(loss.when) && is_made_on_demand(path)) return false;
    if (!inquiry_.was_said_before(source_, mention, loss))
      return !is_elsewhere && source_.counts_on(mention) && !path.is_bare() && mention.form != Form::argument;
    if (is_elsewhere)
      return path.is_bare() ? is_below(loss.path, source_.home)
                            : !loss.became.empty() && !is_plainly_short_for(path, loss.became);
    // What is made as the work goes on comes and goes.
    const bool is_data = mention.form == Form::argument && mentions::has_known_extension(path.name) &&
                         !mentions::is_source_code(path.name);
    return !loss.became.empty() || inquiry_.is_this_change(loss.when) ||
           (mention.stance != Mention::Stance::loose && !is_data);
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
