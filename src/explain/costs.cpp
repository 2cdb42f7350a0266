#include "rcg/explain/costs.hpp"

#include <map>
#include <optional>
#include <tuple>

#include "explain/loading.hpp"
#include "rcg/formats/agents.hpp"
#include "rcg/support/paths.hpp"

namespace rcg::explain {
namespace {

When when_of(const RuleFile& file, const Load& load) {
  if (!load.in_prompt) return When::enforced;
  if (load.scope.activation >= Activation::model || !file.mode.empty()) return When::on_demand;
  return load.scope.activation == Activation::always ? When::always : When::by_path;
}

// With the globs of all the loads that are as sure.
std::optional<Load> surest_load(const RuleFile& file, const std::string& agent, const std::string& target) {
  std::vector<const Load*> loads;
  for (const Load& load : file.loads) {
    if (load.agent == agent && judge::takes_in(load.scope.globs, target)) loads.push_back(&load);
  }
  if (loads.empty()) return std::nullopt;
  Load surest = **std::ranges::min_element(loads, {}, [&](const Load* load) {
    return std::tuple(when_of(file, *load), load->followed, !load->doubt.empty(), !load->proviso.empty(),
                      load->cut_at > 0, load->scope.activation, load->entry != file.path);
  });
  for (const Load* other : loads) {
    if (when_of(file, *other) != when_of(file, surest) || other->followed != surest.followed) continue;
    for (const std::string& pattern : other->scope.globs) {
      if (!contains(surest.scope.globs, pattern)) surest.scope.globs.push_back(pattern);
    }
  }
  return surest;
}

// An agent lists what the model may ask for. A document that a rule points to is named by that rule alone.
std::size_t description_size(const RuleFile& file, const Load& load) {
  const Activation activation = load.scope.activation;
  const bool is_offered = activation == Activation::model || (file.task && activation == Activation::glob);
  if (!is_offered || load.followed) return 0;
  const std::string name = file.format == "skill" ? folder_of(load.entry) : load.entry;
  return name_of_file(name).size() + file.description.size();
}

void add_to(Totals& totals, const Use& use) {
  std::size_t& sum = use.when == When::always    ? totals.always
                     : use.when == When::by_path ? totals.by_path
                                                 : totals.on_demand;
  sum += use.size.bytes;
  totals.cut_off += use.size.cut_bytes;
  (contains(use.load.scope.globs, "**") ? totals.descriptions : totals.by_path) += use.description_bytes;
}

}  // namespace

std::vector<AgentCosts> costs_of(const std::vector<RuleFile>& files, const Work& work, const SizeOf& size_of) {
  std::map<std::string, std::vector<Use>> uses;
  for (const RuleFile& file : files) {
    for (const std::string& agent : file.agents) {
      std::vector<Use>& own = uses[agent];
      if (const std::optional<Load> load = surest_load(file, agent, work.target)) {
        own.push_back({file.path, file.format, file.task ? "" : file.mode, when_of(file, *load), *load,
                       why_loaded(file, *load, work.target), size_of(file, *load), description_size(file, *load)});
      }
    }
  }
  std::vector<AgentCosts> costs;
  for (auto& [agent, own] : uses) {
    Totals totals;
    for (const Use& use : own) add_to(totals, use);
    totals.certain = totals.always + totals.descriptions + (work.target.empty() ? 0 : totals.by_path);
    costs.push_back({agent, std::string(formats::describe_agent(agent).title), std::move(own), totals});
  }
  return costs;
}

}  // namespace rcg::explain
