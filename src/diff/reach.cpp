#include "rcg/diff/reach.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "rcg/glob/glob.hpp"

namespace rcg::diff {
namespace {

using Agents = std::set<std::string>;
// By glob, and by whether the rule is loaded only on demand. Copies in one scope count once.
using Audiences = std::map<std::pair<std::string, bool>, Agents>;

Audiences audiences_of(const Corpus& corpus, const Side& side) {
  Audiences audiences;
  for (const std::size_t member : side.members()) {
    const Statement& rule = corpus.statements[member];
    const RuleFile& file = *corpus.file(rule.place.file);
    for (const Load& load : file.loads) {
      if ((load.agent.empty() && !file.binds_all) || !load.reaches(rule.place.line)) continue;
      const bool on_demand = !file.mode.empty() || load.scope.activation >= Activation::model;
      for (const std::string& glob : rule.declared->globs.empty() ? load.scope.globs : rule.scope->globs)
        audiences[{glob, on_demand}].insert(load.agent.empty() ? kEveryAgent : load.agent);
    }
  }
  return audiences;
}

bool includes_agent(const Agents& agents, const std::string& agent) {
  return agents.contains(agent) || agents.contains(kEveryAgent);
}

// Nothing if no file matches both.
std::vector<std::string> intersection_of(const std::string& a, const std::string& b) {
  if (glob::covers({a}, {b})) return {b};
  if (glob::covers({b}, {a})) return {a};
  if (!glob::witness({a}, {b})) return {};
  return {std::min(a, b), std::max(a, b)};
}

bool takes_in(const Encounter& outer, const Encounter& inner) {
  return (inner.on_demand || !outer.on_demand) && std::ranges::all_of(outer.globs, [&](const std::string& wide) {
           return std::ranges::any_of(inner.globs, [&](const std::string& narrow) {
             return wide == narrow || glob::covers({wide}, {narrow});
           });
         });
}

void strike_agents_of(const Encounter& known, Encounter& encounter) {
  std::erase_if(encounter.both_sides,
                [&](const std::string& agent) { return includes_agent(known.both_sides, agent); });
  std::erase_if(encounter.one_side, [&](const std::string& agent) {
    return includes_agent(known.both_sides, agent) || includes_agent(known.one_side, agent);
  });
}

bool meets_nobody(const Encounter& encounter) { return encounter.both_sides.empty() && encounter.one_side.empty(); }

}  // namespace

Reach reach_of(const Corpus& corpus, const Finding& finding) {
  const Audiences of_b = audiences_of(corpus, finding.b);
  std::map<std::pair<std::vector<std::string>, bool>, Encounter> by_place;
  for (const auto& [where_a, agents_a] : audiences_of(corpus, finding.a)) {
    for (const auto& [where_b, agents_b] : of_b) {
      const std::pair place(intersection_of(where_a.first, where_b.first), where_a.second || where_b.second);
      if (place.first.empty()) continue;
      Encounter& encounter = by_place.try_emplace(place, Encounter{place.first, place.second}).first->second;
      for (const auto& [own, other] : {std::pair(&agents_a, &agents_b), std::pair(&agents_b, &agents_a)}) {
        for (const std::string& agent : *own)
          (includes_agent(*other, agent) ? encounter.both_sides : encounter.one_side).insert(agent);
      }
    }
  }
  Reach reach;
  for (auto& [place, encounter] : by_place) {
    for (const std::string& agent : encounter.both_sides) encounter.one_side.erase(agent);
    reach.push_back(std::move(encounter));
  }
  return reach;
}

Reach reach_beyond(Reach reach, const Reach& known) {
  // Most encounters are as they were, and finding those by name spares matching every glob with every other.
  std::multimap<std::pair<std::vector<std::string>, bool>, const Encounter*> by_place;
  for (const Encounter& old : known) by_place.emplace(std::pair(old.globs, old.on_demand), &old);
  for (Encounter& encounter : reach) {
    const auto [first, last] = by_place.equal_range({encounter.globs, encounter.on_demand});
    for (auto same = first; same != last; ++same) strike_agents_of(*same->second, encounter);
    for (auto old = known.begin(); old != known.end() && !meets_nobody(encounter); ++old) {
      if (takes_in(*old, encounter)) strike_agents_of(*old, encounter);
    }
  }
  std::erase_if(reach, meets_nobody);
  return reach;
}

bool have_common_part(const Reach& a, const Reach& b) {
  const auto share_an_agent = [](const Agents& ours, const Agents& theirs) {
    return std::ranges::find_first_of(ours, theirs) != ours.end();
  };
  const auto overlap = [&](const Encounter& ours, const Encounter& theirs) {
    return ours.globs == theirs.globs && ours.on_demand == theirs.on_demand &&
           (share_an_agent(ours.both_sides, theirs.both_sides) || share_an_agent(ours.one_side, theirs.one_side));
  };
  return std::ranges::find_first_of(a, b, overlap) != a.end();
}

Reach with_folder_renamed(Reach reach, const std::string& from, const std::string& to) {
  const std::string prefix = glob::escape(from) + '/';
  for (Encounter& encounter : reach) {
    for (std::string& pattern : encounter.globs) {
      if (pattern.starts_with(prefix)) pattern.replace(0, prefix.size(), glob::escape(to) + '/');
    }
  }
  return reach;
}

}  // namespace rcg::diff
