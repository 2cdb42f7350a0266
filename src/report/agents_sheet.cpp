#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "rcg/support/text.hpp"
#include "rcg/support/tokens.hpp"
#include "report/explain_formats.hpp"
#include "report/load_rows.hpp"

namespace rcg::report {
namespace {

constexpr std::size_t kLoadRowsShown = 8;
constexpr std::size_t kUnloadedShown = 5;

std::string tokens_or_dash(std::size_t bytes) { return bytes == 0 ? "-" : with_commas(tokens_in(bytes)); }

class AgentsSheet {
 public:
  AgentsSheet(const results::AgentsResult& result, const Options& options) : result_(result), options_(options) {}

  Sheet build() && {
    Sheet sheet{headline(), {totals()}};
    const std::vector<LoadRow> rows = load_rows(result_.agents);
    for (const auto when :
         {explain::When::always, explain::When::by_path, explain::When::on_demand, explain::When::enforced})
      sheet.tables.push_back(files(when, rows));
    sheet.tables.push_back(cuts());
    sheet.tables.push_back(unloaded());
    std::vector<Diagnostic> diagnostics = result_.diagnostics;
    std::erase_if(diagnostics, [](const Diagnostic& each) { return each.code == "truncated"; });
    sheet.tables.push_back(table_of("Trouble in loading", std::move(diagnostics), kUnloadedShown, options_));
    if (has_caveat_)
      sheet.notes.emplace_back("* Only in some products or cases, or unconfirmed: --agent NAME says which.");
    if (!result_.agents.empty())
      sheet.notes.push_back(fmt::format("Tokens are estimated, at {} bytes each.", kBytesPerToken));
    return sheet;
  }

 private:
  std::string headline() const {
    std::set<std::string_view> files;
    for (const explain::AgentCosts& each : result_.agents) {
      for (const explain::Use& use : each.uses) files.insert(use.file);
    }
    if (result_.agents.empty()) return "No file is loaded";
    const auto [least, most] =
        std::ranges::minmax(result_.agents, {}, [](const auto& each) { return each.totals.certain; });
    const std::string low = with_commas(tokens_in(least.totals.certain));
    const std::string high = with_commas(tokens_in(most.totals.certain));
    return fmt::format("{} {}; {} costs {} tokens",
                       is_one_agent() ? most.title + " loads" : counted(result_.agents.size(), "agent") + " load",
                       counted(files.size(), "file"),
                       result_.work.target.empty() ? "every task" : "work on " + result_.work.target,
                       low == high ? high : fmt::format("{} to {}", low, high));
  }

  bool is_one_agent() const { return result_.agents.size() == 1; }

  Sheet::Table totals() const {
    const bool has_target = !result_.work.target.empty();
    Sheet::Table table{has_target ? "Tokens: the total is always + descriptions + by path"
                                  : "Tokens: every task pays for always + descriptions",
                       "rrrrrl"};
    table.columns = {has_target ? "total" : "every task", "always", "descriptions", "by path", "on demand", "agents"};
    for (const auto& [agents, sums] : cost_rows(result_.agents)) {
      table.rows.push_back(
          {{with_commas(tokens_in(sums.certain)), tokens_or_dash(sums.always), tokens_or_dash(sums.descriptions),
            tokens_or_dash(sums.by_path), tokens_or_dash(sums.on_demand), join(agents, ", ")}});
    }
    return table;
  }

  std::string who_loads(const LoadRow& row) {
    if (is_one_agent()) return row.agents.begin()->second;
    std::vector<std::string> own;
    std::vector<std::string> others;
    bool is_marked = false;
    for (const explain::AgentCosts& each : result_.agents) {
      const auto found = row.agents.find(each.agent);
      if (found == row.agents.end()) {
        others.push_back(each.agent);
      } else {
        is_marked |= !found->second.empty();
        own.push_back(each.agent + (found->second.empty() ? "" : "*"));
      }
    }
    has_caveat_ |= is_marked;
    if (is_marked || others.size() + 2 > own.size()) return join(own, ", ");
    return others.empty() ? "all" : "all but " + join(others, ", ");
  }

  Sheet::Row file_row(const LoadRow& row) {
    const std::string who = who_loads(row);
    const std::string said = who.empty() || row.how.empty() ? who + row.how
                             : is_one_agent()               ? fmt::format("{}; {}", row.how, who)
                                                            : fmt::format("{} ({})", who, row.how);
    if (row.when == explain::When::enforced) return {{row.name, said}};
    if (row.when != explain::When::on_demand) return {{row.name, with_commas(tokens_in(row.bytes)), said}};
    return {{row.name, tokens_or_dash(row.description_bytes), with_commas(tokens_in(row.bytes)), said}};
  }

  Sheet::Table files(explain::When when, const std::vector<LoadRow>& rows) {
    Sheet::Table table{title_of(when), when == explain::When::enforced ? "" : "lr"};
    for (const LoadRow& row : rows) {
      if (row.when != when) continue;
      if (!options_.all || row.members.empty()) {
        table.rows.push_back(file_row(row));
        continue;
      }
      for (const LoadRow& member : row.members) table.rows.push_back(file_row(member));
    }
    if (when == explain::When::on_demand) {
      table.alignment = "lrr";
      table.columns = {"", "description", "body", ""};
    }
    keep_first(kLoadRowsShown, table, options_);
    return table;
  }

  Sheet::Table cuts() const {
    Sheet::Table table{"Cut off by a size cap", "lr"};
    for (const explain::AgentCosts& each : result_.agents) {
      for (const explain::Use& use : each.uses) {
        if (use.load.cut_at == 0) continue;
        table.rows.push_back({{location_of({use.file, use.load.cut_at}), tokens_or_dash(use.size.cut_bytes),
                               each.agent + " does not see the rest from here"}});
      }
    }
    keep_first(kUnloadedShown, table, options_);
    return table;
  }

  // The files that share a reason share a row.
  Sheet::Table unloaded() const {
    Sheet::Table table{result_.work.agent.empty() ? "No agent loads" : "Not loaded"};
    std::map<std::string, std::vector<std::string>> by_reason;
    for (const auto& [file, why] : result_.unloaded) by_reason[why].push_back(file);
    for (const auto& [why, paths] : by_reason) {
      if (!options_.all && paths.size() > 1) {
        table.rows.push_back({{fmt::format("{} and {} more", paths.front(), paths.size() - 1), why}});
        continue;
      }
      for (const std::string& path : paths) table.rows.push_back({{path, why}});
    }
    keep_first(kUnloadedShown, table, options_);
    return table;
  }

  const results::AgentsResult& result_;
  const Options& options_;
  bool has_caveat_ = false;
};

}  // namespace

Sheet agents_sheet(const results::AgentsResult& result, const Options& options) {
  return AgentsSheet(result, options).build();
}

}  // namespace rcg::report
