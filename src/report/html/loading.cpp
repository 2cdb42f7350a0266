#include "report/html/loading.hpp"

#include <fmt/format.h>

#include "rcg/support/tokens.hpp"
#include "report/load_rows.hpp"
#include "report/phrases.hpp"

namespace rcg::report {
namespace {

Json load_row_json(const LoadRow& row) {
  return {{"name", row.name},
          {"how", row.how},
          {"tokens", tokens_in(row.bytes)},
          {"description_tokens", tokens_in(row.description_bytes)},
          {"agents", row.agents},
          {"members", array_of(row.members, load_row_json)}};
}

}  // namespace

Json loading_data(const results::AgentsResult& result) {
  Json json{{"bytes_per_token", kBytesPerToken}, {"groups", Json::array()}, {"cuts", Json::array()}};
  json["agents"] = array_of(result.agents, [](const auto& each) { return Json{{"name", each.agent}}; });
  const auto title_for = [&](const std::string& agent) {
    return std::ranges::find(result.agents, agent, &explain::AgentCosts::agent)->title;
  };
  json["costs"] = array_of(cost_rows(result.agents), [&](const CostRow& row) {
    return Json{{"titles", array_of(row.agents, title_for)}, {"total", tokens_in(row.totals.certain)},
                {"always", tokens_in(row.totals.always)},    {"descriptions", tokens_in(row.totals.descriptions)},
                {"by_path", tokens_in(row.totals.by_path)},  {"on_demand", tokens_in(row.totals.on_demand)}};
  });
  Json& groups = json["groups"];
  for (const LoadRow& row : load_rows(result.agents)) {
    if (groups.empty() || groups.back()["title"] != title_of(row.when))
      groups.push_back({{"title", title_of(row.when)}});
    groups.back()["rows"].push_back(load_row_json(row));
  }
  for (const explain::AgentCosts& each : result.agents) {
    for (const explain::Use& use : each.uses) {
      if (use.load.cut_at == 0) continue;
      json["cuts"].push_back({{"file", use.file},
                              {"why", fmt::format("{} does not see the {} tokens from line {} on", each.title,
                                                  with_commas(tokens_in(use.size.cut_bytes)), use.load.cut_at)}});
    }
  }
  json["unloaded"] = array_of(result.unloaded, [](const results::AgentsResult::Unloaded& each) {
    return Json{{"file", each.file}, {"why", each.why}};
  });
  return json;
}

}  // namespace rcg::report
