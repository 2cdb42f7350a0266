#include "report/load_rows.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <tuple>

#include "rcg/explain/explain.hpp"
#include "rcg/support/paths.hpp"
#include "report/phrases.hpp"

namespace rcg::report {
namespace {

using explain::When;

constexpr std::size_t kFewestFolded = 3;

std::string how_loaded(const explain::Use& use) {
  const Load& load = use.load;
  std::vector<std::string> parts;
  if (!contains(load.scope.globs, "**")) parts.push_back("for " + explain::quoted_globs(load.scope.globs));
  if (!use.mode.empty()) parts.push_back(fmt::format("in the mode `{}`", use.mode));
  if (load.followed) {
    parts.push_back(location_of(load.import) + " points to it");
  } else if (!load.import.file.empty()) {
    parts.push_back("imported at " + location_of(load.import));
  } else if (load.entry != use.file) {
    parts.push_back("linked as " + load.entry);
  }
  if (load.scope.activation == Activation::manual && !load.followed) parts.emplace_back("when someone names it");
  if (load.cut_at > 0) parts.push_back(fmt::format("cut off at line {}", load.cut_at));
  return join(parts, "; ");
}

std::string caveat_of(const Load& load) {
  if (load.doubt.empty()) return load.proviso;
  return fmt::format("{}{}it is unconfirmed {}", load.proviso, load.proviso.empty() ? "" : "; ", load.doubt);
}

// Where files of one kind are kept, and what one of them is called. Both are empty for a file that stands alone.
std::pair<std::string, std::string> shelf_of(const explain::Use& use) {
  if (use.when != When::on_demand) return {};
  if (use.load.followed) return {"documents that rules point to", "file"};
  const std::string folder = folder_of(use.load.entry);
  if (use.format == "skill") return {folder_of(folder) + '/', "skill"};
  const bool is_task = use.format == "subagent" || use.format == "command";
  return {folder + '/', is_task ? use.format : "file"};
}

void sort_costliest_first(std::vector<LoadRow>& rows) {
  std::ranges::stable_sort(rows, [](const LoadRow& a, const LoadRow& b) {
    return std::tie(a.when, b.description_bytes, b.bytes) < std::tie(b.when, a.description_bytes, a.bytes);
  });
}

}  // namespace

std::vector<CostRow> cost_rows(const std::vector<explain::AgentCosts>& costs) {
  const auto key = [](const explain::Totals& totals) {
    return std::tuple(totals.certain, totals.always, totals.descriptions, totals.by_path, totals.on_demand,
                      totals.cut_off);
  };
  std::vector<CostRow> rows;
  for (const explain::AgentCosts& each : costs) {
    auto row = std::ranges::find(rows, key(each.totals), [&](const CostRow& other) { return key(other.totals); });
    if (row == rows.end()) row = rows.insert(row, {{}, each.totals});
    row->agents.push_back(each.agent);
  }
  std::ranges::sort(rows, std::greater{}, [&](const CostRow& row) { return key(row.totals); });
  return rows;
}

std::vector<LoadRow> load_rows(const std::vector<explain::AgentCosts>& costs) {
  using Shelf = std::pair<std::string, std::string>;
  std::map<std::tuple<When, std::string, std::string, std::size_t, Shelf>, LoadRow> files;
  for (const explain::AgentCosts& each : costs) {
    for (const explain::Use& use : each.uses) {
      const LoadRow row{use.when, use.file, how_loaded(use), use.size.bytes, use.description_bytes};
      const auto key = std::tuple(row.when, row.name, row.how, row.bytes, shelf_of(use));
      files.try_emplace(key, row).first->second.agents.emplace(each.agent, caveat_of(use.load));
    }
  }
  std::map<std::pair<Shelf, std::map<std::string, std::string>>, std::vector<LoadRow>> shelves;
  for (const auto& [key, row] : files) shelves[{std::get<Shelf>(key), row.agents}].push_back(row);

  std::vector<LoadRow> rows;
  for (auto& [key, members] : shelves) {
    const auto& [name, noun] = key.first;
    if (name.empty() || members.size() < kFewestFolded) {
      rows.insert(rows.end(), members.begin(), members.end());
      continue;
    }
    LoadRow folded{When::on_demand, name, counted(members.size(), noun), 0, 0, key.second};
    for (const LoadRow& member : members) {
      folded.bytes += member.bytes;
      folded.description_bytes += member.description_bytes;
    }
    sort_costliest_first(members);
    folded.members = std::move(members);
    rows.push_back(std::move(folded));
  }
  sort_costliest_first(rows);
  return rows;
}

std::string title_of(When when) {
  constexpr std::array titles{"Always", "By path or folder", "On demand", "Enforced, and not shown to the model"};
  return titles.at(static_cast<std::size_t>(when));
}

}  // namespace rcg::report
