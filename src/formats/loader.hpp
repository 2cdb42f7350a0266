#pragma once

#include <map>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "formats/agent_settings.hpp"
#include "formats/discover.hpp"
#include "formats/profile.hpp"

namespace rcg::formats {

// A load, and what the agent does next.
struct Way {
  Load load;
  const Profile* profile = nullptr;  // null for the way that the author meant
  std::string_view where;
  bool follows_imports = true;
};

// Why an agent passes over a file that it might be expected to load.
struct Refusal {
  const Profile* profile = nullptr;
  std::string file;       // that it passes over
  Diagnostic diagnostic;  // as it reads if no agent loads that file
  // Whether to report it when no agent is asked about: as long as none loads the file, or even if another does.
  enum class Weight { if_asked, if_unloaded, always } weight = Weight::if_unloaded;
};

// Applies the agents' profiles to one corpus.
class Loader {
 public:
  // If `config` names agents, the others load nothing.
  Loader(FileLookup& source, const config::Config& config);

  void add_present(const Found& found);
  // The author's way comes first.
  std::vector<Way> ways_to(const Found& found, const Trigger& trigger);
  // What may keep a file from an agent that does know its kind.
  std::vector<Diagnostic> remarks_on(const Found& found, const Trigger& trigger, const std::vector<Way>& ways) const;
  // Those of `ways` that go on through the import, which is the `hop`th in a row and leads to `target`.
  std::vector<Way> ways_through(const std::vector<Way>& ways, const Import& import, const std::string& importer,
                                const std::string& target, std::size_t hop);

  // Whether it is, or lies in, a place that only agents which `config` leaves out look at.
  bool is_only_for_others(std::string_view path) const;
  // The agents that are named, or else those whose own files the corpus has.
  bool is_in_use(const Profile& profile) const;
  const std::vector<const Profile*>& profiles() const { return profiles_; }
  const AgentSettings& settings_of(const Profile& profile);

  // Why files did not reach an agent, once it is known that they did not reach it in another way.
  std::vector<Diagnostic> refusals(const std::map<std::string, RuleFile>& files) const;

 private:
  const Reads* row_for(const Profile& profile, const Found& found, const Trigger& trigger);
  bool accepts(const Profile& profile, const Reads& row, const Found& found, const Trigger& trigger);
  // The path of the first of `names` that governs `folder`, or "".
  std::string first_present(std::string_view names, const std::string& folder, const std::string& mode) const;
  bool resolves(const Way& way, const Import& import, const std::string& importer, const std::string& target);

  FileLookup& source_;
  bool is_narrowed_;  // to one agent, which is asked about
  bool are_named_;    // by that, or as the team's
  std::vector<const Profile*> profiles_;
  std::map<std::tuple<std::string_view, std::string, std::string>, std::string> present_;  // by where, folder, mode
  std::set<const Profile*> shown_;  // to be in use, by one of those files
  std::map<const Profile*, AgentSettings> settings_;
  std::vector<Refusal> refusals_;
};

}  // namespace rcg::formats
