#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "rcg/mentions/mentions.hpp"
#include "rcg/support/paths.hpp"
#include "stale/named_path.hpp"

namespace rcg::stale {
namespace {

// Many folders have a `server.go`.
bool is_likely_the_same(const std::string& path, const std::string& namesake) {
  const std::string_view name = name_of_file(path);
  return !std::ranges::all_of(name.substr(0, name.find('.')), is_lower) || path.starts_with("../") ||
         contains(split(namesake, '/'), name_of_file(folder_of(path)));
}

// Whether the line may mean something else than the one thing that history has followed.
bool is_doubtful_move(Inquiry& inquiry, const NamedPath& path, const Loss& loss) {
  // It has only sunk, and the line may well count from the folder that now holds it.
  if (path.mention.form != Mention::Form::link && !path.climbs() && facts::ends_in_path(loss.became, path.name))
    return true;
  // A sample argument has no need of the successor.
  if (path.mention.form == Mention::Form::argument && mentions::has_known_extension(loss.path) &&
      name_of_file(loss.path) != name_of_file(loss.became))
    return true;
  if (name_of_file(loss.path) == name_of_file(loss.became) || folder_of(loss.path) == folder_of(loss.became))
    return false;
  // With both a new name and a new place, it may be just one part of what was split up.
  const std::string stem = loss.path.substr(0, loss.path.rfind('.'));
  return inquiry.tree().has_folder(loss.became) || path.is_bare() || (!stem.empty() && is_below(loss.became, stem));
}

// The new path, from the same folder as the old one. Nothing unless the line was written for the old one.
std::vector<Correction> corrections_for(Inquiry& inquiry, const NamedPath& path, const Loss& loss) {
  const Mention& mention = path.mention;
  if (loss.became.empty() || !inquiry.was_said_before(path.source, mention, loss)) return {};
  if (mentions::is_retired(loss.became) && !mentions::is_retired(loss.path)) return {};
  if (is_doubtful_move(inquiry, path, loss)) return {};
  const std::string old_name = without_slash(mention.form == Mention::Form::diagram ? mention.written : mention.name);
  std::string new_name;
  if (path.climbs() || (mention.form == Mention::Form::link && resolved(path.bases.front(), old_name) == loss.path)) {
    if (resolved(path.bases.front(), old_name) != loss.path) return {};
    new_name = std::filesystem::path('/' + loss.became).lexically_relative('/' + path.bases.front()).generic_string();
  } else if (facts::ends_in_path(loss.path, old_name)) {
    const std::string base = without_slash(loss.path.substr(0, loss.path.size() - old_name.size()));
    if (!is_below(loss.became, base)) return {};
    new_name = path_from(base, loss.became);
    // The rest of a diagram would have to move too.
    if (mention.form == Mention::Form::diagram && folder_of(new_name) != folder_of(old_name)) return {};
  }
  const auto names_it = [&](const Mention& other) {
    return other.group == mention.group && without_slash(other.written) == new_name;
  };
  if (new_name.empty() || std::ranges::any_of(path.source.file.mentions, names_it)) return {};
  std::string written = mention.written;
  written.replace(written.rfind(old_name), old_name.size(), new_name);
  Replacements replacements{{mention.written, written}};
  // A link's text often repeats its target.
  if (mention.form == Mention::Form::link || mention.form == Mention::Form::code)
    replacements.emplace_back(old_name, new_name);
  if (mention.form == Mention::Form::link && mentions::has_known_extension(loss.path)) {
    replacements.emplace_back(loss.path, loss.became);
    replacements.emplace_back(name_of_file(loss.path), name_of_file(loss.became));
  }
  return inquiry.correct(path.source, mention.line, replacements);
}

}  // namespace

void report_absence(Inquiry& inquiry, const NamedPath& path, const char* code) {
  Report report{path.mention.line, "path", fmt::format("`{}` does not exist", path.name)};
  report.code = code;
  // In a diff it would make an old fault look new.
  const auto place = inquiry.project.looks_at_commits() ? true_place_of(inquiry.tree(), path) : std::nullopt;
  if (place && is_likely_the_same(path.name, *place)) {
    report.message += fmt::format(", though `{}` does", *place);
    report.evidence = {*place};
  }
  inquiry.report(path.source, std::move(report));
}

void report_loss(Inquiry& inquiry, const NamedPath& path, const Loss& loss, bool is_proved) {
  Report report{path.mention.line, "path",    "", {loss.became}, corrections_for(inquiry, path, loss),
                "missing_path",    !is_proved};
  if (inquiry.is_this_change(loss.when)) {
    report.code = "removed_path";
    report.message =
        loss.became.empty()
            ? fmt::format("this change deletes or moves `{}`, but this line still names it", loss.path)
            : fmt::format("this change renames `{}` to `{}`, but this line still names it", loss.path, loss.became);
  } else {
    report.message = fmt::format("`{}` does not exist: {} {}", path.name, inquiry.author_of(loss.when),
                                 loss.became.empty()
                                     ? (loss.path == path.name ? "removed it" : fmt::format("removed `{}`", loss.path))
                                     : fmt::format("moved it, and it is now `{}`", loss.became));
  }
  inquiry.report(path.source, std::move(report));
}

}  // namespace rcg::stale
