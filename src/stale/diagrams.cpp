#include <algorithm>
#include <span>

#include "rcg/mentions/mentions.hpp"
#include "rcg/support/paths.hpp"
#include "stale/named_path.hpp"

namespace rcg::stale {
namespace {

struct Placing {
  std::string base;
  std::size_t skipped = 0;  // bytes of each name: the top folder may be the project's name
  std::size_t found = 0;
};

// Where most of its entries are.
Placing place_diagram(facts::Tree& tree, const Source& source, const std::vector<const Mention*>& entries) {
  const std::string& first = entries.front()->name;
  const std::string top = without_slash(first) + '/';
  const bool has_one_top = std::ranges::all_of(std::span(entries).subspan(1),
                                               [&](const Mention* entry) { return entry->name.starts_with(top); });
  std::vector<Placing> placings;
  for (const std::string& base : bases_of(source, *entries.front())) placings.push_back({base});
  for (const std::string& base : has_one_top ? bases_of(source, *entries.front()) : std::vector<std::string>())
    placings.push_back({base, top.size()});
  for (const std::string& found : tree.paths_ending(first))
    placings.push_back({without_slash(found.substr(0, found.size() + 1 - top.size()))});
  for (Placing& placing : placings) {
    placing.found = std::ranges::count_if(entries, [&](const Mention* entry) {
      return entry->name.size() > placing.skipped &&
             tree.has(in_folder(placing.base, without_slash(entry->name.substr(placing.skipped))));
    });
  }
  return *std::ranges::max_element(placings, {}, &Placing::found);
}

}  // namespace

void check_diagram(Inquiry& inquiry, const Source& source, const std::vector<const Mention*>& entries) {
  facts::Tree& tree = inquiry.tree();
  const Placing placing = place_diagram(tree, source, entries);
  // One that is mostly absent is a plan, or a pattern to follow.
  const bool describes =
      placing.found >= 2 && 3 * placing.found >= 2 * (entries.size() - (placing.skipped > 0 ? 1 : 0));
  std::string absent_folder;
  for (const Mention* entry : entries) {
    if (entry->name.size() <= placing.skipped || entry->stance == Mention::Stance::dismissed) continue;
    const NamedPath path{source, *entry, without_slash(entry->name.substr(placing.skipped)), {placing.base}};
    const std::string full = in_folder(placing.base, path.name);
    if ((!absent_folder.empty() && is_below(full, absent_folder)) || !tree.surely_lacks(full)) continue;
    if (mentions::is_made_locally(path.name) || is_module(tree, full)) continue;
    absent_folder = full;
    const bool is_path = has_text(entry->written, "/") || has_text(entry->written, ".");
    const bool is_proved = describes && is_path && source.counts_on(*entry) && inquiry.has_code() &&
                           (!path.is_bare() || tree.paths_ending(path.name).empty());
    const std::optional<Loss> loss = inquiry.project.loss_of(facts::PathQuery{{full}});
    const bool is_meant =
        loss && (!loss->became.empty() || (entry->stance != Mention::Stance::loose &&
                                           (describes || !path.is_bare() || placing.base == source.home)));
    if (loss && (is_proved || (is_meant && inquiry.was_said_before(source, *entry, *loss)))) {
      report_loss(inquiry, path, *loss, is_proved);
    } else if (is_proved) {
      report_absence(inquiry, path, "missing_path");
    }
  }
}

}  // namespace rcg::stale
