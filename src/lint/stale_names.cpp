#include "lint/stale_names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <set>
#include <span>
#include <string>
#include <utility>

#include "rcg/config/diagnostics.hpp"
#include "rcg/glob/glob.hpp"
#include "rcg/support/paths.hpp"
#include "rcg/vocabulary/word_lists.hpp"

namespace rcg::lint {
namespace {

using FileRules = std::span<const Statement>;

template <class Test>
bool any_claim_on(FileRules rules, int line, Test test) {
  return std::ranges::any_of(rules, [&](const Statement& rule) {
    return rule.place.line <= line && line <= rule.place.end_line && std::ranges::any_of(rule.claims, test);
  });
}

std::string_view verb_of(const Claim& claim) {
  return claim.as<Act>() != nullptr ? std::string_view(claim.as<Act>()->verb) : "";
}

// To delete what a rule bans is to follow it. A ban on editing a file counts on that file.
bool bans_the_thing(const Claim& claim) {
  return claim.bans() && verb_of(claim) != "modify" && verb_of(claim) != "remove";
}

bool does_without_the_thing(const Claim& claim) {
  return claim.bans() || vocabulary::is_listed(verb_of(claim), "making or unmaking");
}

class StaleNames {
 public:
  StaleNames(const policy::Assessment& assessment, ProjectTree& tree, const Earlier& before)
      : corpus_(assessment.snapshot.corpus), config_(assessment.policy.config), tree_(tree), before_(before.tree) {
    for (const RuleFile& file : before.files) {
      for (const NamedThing& thing : file.named) named_before_.insert(thing.name);
    }
  }

  std::vector<Diagnostic> run() && {
    auto next = corpus_.statements.begin();
    for (const RuleFile& file : corpus_.files) {
      const auto first = next;
      next = std::find_if(first, corpus_.statements.end(),
                          [&](const Statement& rule) { return rule.place.file != file.path; });
      const FileRules rules(first, next);
      if (file.scope.activation == Activation::glob) check_globs({file.path}, file.scope.globs);
      std::set<std::vector<std::string>> declared;
      for (const Statement& rule : rules) {
        if (rule.is_rule && declared.insert(rule.declared.globs).second) check_globs(rule.place, rule.declared.globs);
      }
      for (const NamedThing& thing : file.named) {
        const Naming naming{file, rules, thing, {file.path, thing.line, thing.line}};
        if (thing.kind == NamedThing::Kind::script) {
          check_script(naming);
        } else if (!check_removal(naming)) {
          check_path(naming);
        }
      }
    }
    return std::move(found_);
  }

 private:
  struct Naming {
    const RuleFile& file;
    FileRules rules;
    const NamedThing& thing;
    Place place;

    // A task's file is often written for any project, and makes the files that it names.
    bool counts_on_it() const {
      return !thing.hedged && !file.task && !file.followed && !any_claim_on(rules, thing.line, does_without_the_thing);
    }
  };

  bool wants(std::string_view code) const { return config::is_reported(config_, code); }

  void check_globs(const Place& place, std::vector<std::string> globs) {
    std::erase_if(globs, glob::is_negation);
    const auto is_unused = [&](const std::string& glob) { return tree_.surely_lacks_match(glob); };
    if (globs.empty() || (!wants("glob_matches_nothing") && !wants("unused_glob"))) return;
    if (std::ranges::all_of(globs, is_unused)) {
      if (!tree_.has_code()) return;
      found_.push_back({place, "glob_matches_nothing", Level::warning,
                        fmt::format("no file matches `{}`{}, so these rules apply to nothing", globs.front(),
                                    globs.size() > 1 ? " or the other globs" : "")});
    } else if (wants("unused_glob")) {
      for (const std::string& glob : globs) {
        if (is_unused(glob))
          found_.push_back({place, "unused_glob", Level::note, fmt::format("no file matches `{}`", glob)});
      }
    }
  }

  // Where a path may be meant: from the rule's file, or from any folder above it.
  std::vector<std::string> readings_of(const RuleFile& file, std::string_view path) const {
    std::vector<std::string> readings;
    std::string folder = in_folder(tree_.corpus_root(), file.path);
    while (!folder.empty()) {
      folder = folder_of(folder);
      std::string full = (std::filesystem::path(folder) / path).lexically_normal().generic_string();
      if (full.ends_with('/')) full.pop_back();
      if (full != "." && !full.starts_with("..")) readings.push_back(std::move(full));
    }
    return readings;
  }

  bool lacks_all(const std::vector<std::string>& readings) {
    return !readings.empty() &&
           std::ranges::all_of(readings, [&](const std::string& full) { return tree_.surely_lacks(full); });
  }

  void check_path(const Naming& naming) {
    const std::string& path = naming.thing.name;
    const auto slash = path.find('/', path.find_first_not_of("./"));
    if (slash == std::string::npos || slash + 1 == path.size()) return;
    const bool is_sure = naming.counts_on_it() && !extension_of(path).empty();
    const char* code = is_sure ? "missing_path" : "possibly_missing_path";
    // Only a path that starts in a folder of the project is one of its own.
    const auto exists = [&](const std::string& start) { return tree_.has(start); };
    if (!wants(code) || !lacks_all(readings_of(naming.file, path)) ||
        std::ranges::none_of(readings_of(naming.file, path.substr(0, slash)), exists) || tree_.has_path_ending(path) ||
        !tree_.has_code())
      return;
    found_.push_back(
        {naming.place, code, is_sure ? Level::warning : Level::note, fmt::format("`{}` does not exist", path)});
  }

  bool check_removal(const Naming& naming) {
    const std::string& path = naming.thing.name;
    // A name that the change itself brings in may well be history: "moved here from `old/`".
    if (before_ == nullptr || !wants("removed_path") || !named_before_.contains(path)) return false;
    const std::vector<std::string> readings = readings_of(naming.file, path);
    const auto was = std::ranges::find_if(readings, [&](const std::string& full) {
      return path.ends_with('/') ? before_->has_folder(full) : before_->has(full);
    });
    if (was == readings.end() || !lacks_all(readings) || any_claim_on(naming.rules, naming.thing.line, bans_the_thing))
      return false;
    // A bare name still fits a file that has only moved.
    if (path.find('/') >= path.size() - 1 && tree_.has_path_ending(path)) return false;
    const std::optional<std::string> now = tree_.new_place_of(*was, *before_);
    found_.push_back({naming.place, "removed_path", Level::warning,
                      now ? fmt::format("this change renames `{}` to `{}`, but this line still names it", *was, *now)
                          : fmt::format("this change deletes or moves `{}`, but this line still names it", *was)});
    return true;
  }

  void check_script(const Naming& naming) {
    const std::string& script = naming.thing.name;
    if ((!wants("missing_script") && !wants("removed_script")) ||
        any_claim_on(naming.rules, naming.thing.line, bans_the_thing) || !tree_.scripts() ||
        tree_.scripts()->contains(script))
      return;
    if (before_ != nullptr && wants("removed_script") && before_->scripts() && before_->scripts()->contains(script)) {
      found_.push_back({naming.place, "removed_script", Level::warning,
                        fmt::format("this change removes the script `{}`, but this line still runs it", script)});
    } else if (!naming.thing.hedged && !naming.file.task && !naming.file.followed) {
      found_.push_back(
          {naming.place, "missing_script", Level::warning, fmt::format("no package.json has the script `{}`", script)});
    }
  }

  const Corpus& corpus_;
  const config::Config& config_;
  ProjectTree& tree_;
  ProjectTree* before_;
  std::set<std::string_view> named_before_;
  std::vector<Diagnostic> found_;
};

}  // namespace

std::vector<Diagnostic> find_stale_names(const policy::Assessment& assessment, ProjectTree& tree,
                                         const Earlier& before) {
  return StaleNames(assessment, tree, before).run();
}

}  // namespace rcg::lint
