#include "lint/globs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "rcg/config/diagnostics.hpp"
#include "rcg/glob/glob.hpp"
#include "rcg/support/paths.hpp"

namespace rcg::lint {

std::vector<Diagnostic> find_idle_globs(const policy::Assessment& assessment, facts::Project& project) {
  const std::string& root = project.state().corpus_root;
  const bool wants_each = config::is_reported(assessment.policy.config, "unused_glob");
  if (!wants_each && !config::is_reported(assessment.policy.config, "glob_matches_nothing")) return {};
  const auto is_unused = [&](const std::string& glob) {
    return project.tree().surely_lacks_match(in_folder(glob::escape(root), glob));
  };

  std::vector<Diagnostic> found;
  const auto check = [&](const Place& place, std::vector<std::string> globs) {
    std::erase_if(globs, glob::is_negation);
    if (!globs.empty() && std::ranges::all_of(globs, is_unused)) {
      if (!project.tree().has_code(root)) return;
      found.push_back({place, "glob_matches_nothing", Level::warning,
                       fmt::format("no file matches `{}`{}, so these rules apply to nothing", globs.front(),
                                   globs.size() > 1 ? " or the other globs" : "")});
      return;
    }
    for (const std::string& glob : globs) {
      if (wants_each && is_unused(glob))
        found.push_back({place, "unused_glob", Level::note, fmt::format("no file matches `{}`", glob)});
    }
  };
  for (const RuleFile& file : assessment.snapshot.corpus.files) {
    if (file.scope.activation == Activation::glob) check({file.path}, file.scope.globs);
  }
  std::set<std::pair<std::string_view, std::vector<std::string>>> declared;
  for (const Statement& rule : assessment.snapshot.corpus.statements) {
    if (rule.is_rule && !rule.declared->globs.empty() && declared.emplace(rule.place.file, rule.declared->globs).second)
      check(rule.place, rule.declared->globs);
  }
  return found;
}

}  // namespace rcg::lint
