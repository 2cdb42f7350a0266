#include "commands/history/lineage.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "rcg/support/text.hpp"

namespace rcg::commands {

std::optional<Lineage::Origin> Lineage::of_rule(std::size_t rule) const {
  for (const auto& [edits, event] : {std::pair(&diff.changed, "changed"), std::pair(&diff.moved, "moved"),
                                     std::pair(&diff.non_rules.changed, "changed")}) {
    const auto edit = std::ranges::find(*edits, rule, &diff::Edit::head);
    if (edit != edits->end()) return Origin{edit->base, event};
  }
  // A new copy continues the rule that it was copied from, which a later commit may have deleted.
  const Statement& wanted = head.corpus.statements[rule];
  const auto closeness = [&](const Statement& other) {
    return std::tuple(other.id == wanted.id, other.place.file == wanted.place.file, other.section == wanted.section);
  };
  const auto closest = std::ranges::max_element(base.corpus.statements, {}, closeness);
  if (closest == base.corpus.statements.end() || closest->id != wanted.id) return std::nullopt;
  return Origin{static_cast<std::size_t>(closest - base.corpus.statements.begin()),
                contains(diff.added, rule) ? "copied" : nullptr};
}

std::optional<Lineage::Origin> Lineage::of_finding(std::size_t finding) const {
  if (std::ranges::count(diff.introduced, finding, &diff::FindingChange::finding) > 0) return std::nullopt;
  const auto earlier_ids = [&](const Side& side) {
    std::set<std::string_view> ids;
    for (const std::size_t rule : side.members()) {
      ids.insert(head.corpus.statements[rule].id);
      // A joined sentence continues several.
      for (const diff::Edit& edit : diff.changed) {
        if (edit.head == rule) ids.insert(base.corpus.statements[edit.base].id);
      }
    }
    return ids;
  };
  const auto continues = [&](const Side& side, const std::set<std::string_view>& ids) {
    return std::ranges::any_of(side.members(),
                               [&](std::size_t rule) { return ids.contains(base.corpus.statements[rule].id); });
  };

  const Finding& wanted = head.findings[finding];
  const auto a = earlier_ids(wanted.a);
  const auto b = earlier_ids(wanted.b);
  const auto earlier = std::ranges::find_if(base.findings, [&](const Finding& other) {
    return (continues(other.a, a) && continues(other.b, b)) || (continues(other.a, b) && continues(other.b, a));
  });
  if (earlier == base.findings.end()) return std::nullopt;
  return Origin{static_cast<std::size_t>(earlier - base.findings.begin())};
}

}  // namespace rcg::commands
