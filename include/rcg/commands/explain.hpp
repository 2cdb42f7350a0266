#pragma once

#include <optional>
#include <string>

#include "rcg/engine/workspace.hpp"
#include "rcg/explain/classify.hpp"
#include "rcg/results/explain.hpp"

// What an agent is told, and what wins. Paths are from the corpus root; `Overrides::agent` names the agent.
namespace rcg::commands {

struct TaskContext {
  std::string target;  // a file, which need not exist, or a folder with a final '/'; empty: any
  std::string task;    // what the agent is about to do; empty: anything
};

results::ExplainResult explain(engine::Workspace& workspace, const engine::State& state, const TaskContext& context);

// Which agent loads which file, when, and at what cost. `target` is as in a TaskContext.
results::AgentsResult agents(engine::Workspace& workspace, const engine::State& state, const std::string& target = "");

// The rules on a line of a file, or a text as if it stood in that file, which then need not exist.
struct RuleRef {
  std::string file;
  int line = 0;
  std::optional<std::string> text;  // one rule, or Markdown with its headings and front matter
};

// From "FILE:LINE". Throws Error.
RuleRef rule_at(const std::string& place);

// The order of `a` and `b` changes nothing. A `judge` decides whether the two are incompatible, in place of the
// detectors.
explain::Classification classify(engine::Workspace& workspace, const engine::State& state, const RuleRef& a,
                                 const RuleRef& b, const TaskContext& context, providers::Judge* judge = nullptr);
// The same for a state that is already assessed, for all agents. Neither rule can be a text.
explain::Classification classify(policy::Assessment subject, const RuleRef& a, const RuleRef& b,
                                 const TaskContext& context, providers::Judge* judge = nullptr);

// Whether `--semantic` goes on to ask its judge: the analyser neither found a clash nor kept the rules apart.
bool needs_second_opinion(const explain::Classification& by_analyser);

}  // namespace rcg::commands
