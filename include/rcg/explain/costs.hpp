#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "rcg/explain/work.hpp"
#include "rcg/formats/prompt_size.hpp"

// What each agent puts into its model's context, and when. Sizes are in bytes.
namespace rcg::explain {

enum class When { always, by_path, on_demand, enforced };

// The spelling of JSON, which is a contract.
std::string_view name_of(When when);

// The surest way in which one agent comes to one file.
struct Use {
  std::string file;
  std::string format;
  std::string mode;  // in which alone it is loaded; a task has none
  When when = When::always;
  Load load;
  std::string why;
  formats::PromptSize size;
  std::size_t description_bytes = 0;  // of the name and description by which the model picks it
};

struct Totals {
  std::size_t always = 0;
  std::size_t descriptions = 0;  // that are offered for every task
  std::size_t by_path = 0;       // with the descriptions that are offered only in a folder
  std::size_t on_demand = 0;
  std::size_t cut_off = 0;
  std::size_t certain = 0;  // `always` and `descriptions`; for a target, `by_path` too
};

struct AgentCosts {
  std::string agent;
  std::string title;
  std::vector<Use> uses;  // by path; for a target, only those that reach it
  Totals totals;
};

using SizeOf = std::function<formats::PromptSize(const RuleFile& file, const Load& load)>;

// By name, the agents that load any of `files`.
std::vector<AgentCosts> costs_of(const std::vector<RuleFile>& files, const Work& work, const SizeOf& size_of);

}  // namespace rcg::explain
