#include "commands/agent/survey.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cereal/types/set.hpp>
#include <utility>

#include "rcg/facts/packing.hpp"
#include "rcg/repo/hook_context.hpp"
#include "rcg/repo/repository.hpp"
#include "rcg/support/hash.hpp"
#include "rcg/support/text.hpp"

namespace rcg::commands {
namespace {

constexpr const char* kSurveyName = "survey";

std::string stamp_of(const std::filesystem::path& file) {
  std::error_code absent;
  const auto size = std::filesystem::file_size(file, absent);
  if (absent) return "";
  return fmt::format("{} {}", size, static_cast<long long>(last_write_time(file, absent).time_since_epoch().count()));
}

bool survey_holds(RuleSurvey& survey, const AgentSite& site, bool looks_for_new_files) {
  for (const auto& [path, stamp] : survey.stamps) {
    if (stamp != stamp_of(site.root / path)) return false;
  }
  if (!looks_for_new_files) return true;
  if (!site.is_in_git) return false;
  const std::vector<std::string> visible = visible_paths(site.root);
  const std::string listing = content_hash(join(visible, "//"));
  if (std::exchange(survey.listing, listing) == listing) return true;
  const auto is_new = [&](const std::string& path) {
    return survey.paths.cover(path) && !survey.stamps.contains(path);
  };
  if (std::ranges::any_of(visible, is_new)) return false;
  site.keep(kSurveyName, facts::packed(survey));
  return true;
}

RuleSurvey new_survey(const AgentSite& site) {
  const std::optional<Repository> repository = Repository::open(site.root);
  const std::unique_ptr<FileSet> files = repository ? repository->work_tree_files() : folder_files(site.root);
  RuleSurvey survey{engine::CorpusPathFinder().paths_of(*files)};
  const auto note = [&](const std::string& path) { survey.stamps[path] = stamp_of(site.root / path); };
  std::ranges::for_each(survey.paths.paths, note);
  // Only the names are wanted, with those of deleted files, and a file that passes the filter is hashed.
  files->list([&](std::string_view path, EntryKind) {
    if (survey.paths.cover(std::string(path))) note(std::string(path));
    return false;
  });
  return survey;
}

}  // namespace

std::string RuleSurvey::digest() const { return content_hash(facts::packed(stamps)); }

bool is_surveyed(const AgentSite& site) { return site.has_kept(kSurveyName); }

RuleSurvey current_survey(const AgentSite& site, bool looks_for_new_files) {
  if (const std::optional<std::string> kept = site.recall(kSurveyName)) {
    auto survey = facts::unpacked<RuleSurvey>(*kept);
    if (survey_holds(survey, site, looks_for_new_files)) return survey;
  }
  RuleSurvey survey = new_survey(site);
  site.keep(kSurveyName, facts::packed(survey));
  return survey;
}

}  // namespace rcg::commands
