#include "lsp/loading.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "lsp/view.hpp"
#include "rcg/formats/agents.hpp"
#include "rcg/support/text.hpp"

namespace rcg::lsp {
namespace {

std::string occasion_of(const RuleFile& file, const Scope& scope) {
  if (file.task) return "When its task is started";
  switch (scope.activation) {
    case Activation::always:
      return "Always";
    case Activation::directory:
    case Activation::glob:
      return scope.globs.empty() ? "For no file" : fmt::format("For `{}`", join(scope.globs, "`, `"));
    case Activation::model:
      return "If the model asks for it";
    case Activation::manual:
      break;
  }
  return "If someone names it";
}

std::string way_of(const RuleFile& file, const Load& load, const Statement& statement) {
  if (!load.reaches(statement.place.line))
    return fmt::format("Never, as a size cap cuts the file at line {}", load.cut_at);
  std::string way = occasion_of(file, statement.declared.globs.empty() ? load.scope : statement.scope);
  if (!file.task && !file.mode.empty()) way += fmt::format(", in the mode `{}`", file.mode);
  if (!load.import.file.empty()) {
    way += fmt::format(", through `{}`", name_of_place(load.import));
  } else if (load.entry != file.path) {
    way += fmt::format(", as `{}`", load.entry);
  }
  return load.in_prompt ? way : way + ", to be enforced and not read";
}

}  // namespace

std::vector<std::string> ways_of_loading(const RuleFile& file, const Statement& statement) {
  std::map<std::string, std::vector<std::string>> agents_by_way;
  for (const Load& load : file.loads) {
    if (load.agent.empty()) continue;
    std::string agent(formats::describe_agent(load.agent).title);
    if (!load.proviso.empty()) agent += fmt::format(" ({})", load.proviso);
    if (!load.doubt.empty()) agent += " (unconfirmed)";
    std::vector<std::string>& agents = agents_by_way[way_of(file, load, statement)];
    if (!contains(agents, agent)) agents.push_back(agent);
  }
  std::vector<std::string> ways;
  if (file.constitution) ways.emplace_back("As the constitution, which binds every agent");
  for (const auto& [way, agents] : agents_by_way) ways.push_back(fmt::format("{}: {}", way, join(agents, ", ")));
  if (ways.empty())
    ways.push_back(occasion_of(file, statement.scope) + ", but no known agent finds this file by itself");
  return ways;
}

}  // namespace rcg::lsp
