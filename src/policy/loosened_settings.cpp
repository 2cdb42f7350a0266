#include "rcg/policy/loosening.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

#include "rcg/policy/chosen_gate.hpp"
#include "rcg/policy/levels.hpp"
#include "rcg/support/text.hpp"

namespace rcg::policy {
namespace {

// Without `block_confidence` the checks' levels decide. Any threshold may differ from that in either direction, but
// none under the least confidence of a blocking check blocks less.
bool can_block_less(const config::Config& base, const config::Config& head) {
  if (!base.block_confidence) return head.block_confidence > least_blocking_confidence();
  return head.block_confidence.value_or(1) > *base.block_confidence;
}

template <class Item>
std::vector<Item> beyond(std::vector<Item> items, const std::vector<Item>& others) {
  std::erase_if(items, [&](const Item& item) { return contains(others, item); });
  return items;
}

std::string as_written(const std::vector<config::PathPattern>& patterns) {
  std::vector<std::string> written;
  written.reserve(patterns.size());
  for (const auto& pattern : patterns) written.push_back('`' + pattern.written + '`');
  return join(written, ", ");
}

void add_settings(const config::Config& base, const config::Config& head, std::vector<Loosening>& found) {
  const auto add = [&](const char* kind, std::string text) { found.push_back({kind, {head.file}, std::move(text)}); };
  for (const auto& pattern : beyond(head.exclude, base.exclude)) add("exclusion", "excludes " + as_written({pattern}));
  for (const auto& pattern : beyond(base.include, head.include))
    add("exclusion", "no longer includes " + as_written({pattern}));
  if (const auto dropped = beyond(base.agents, head.agents); !head.agents.empty() && !dropped.empty())
    add("exclusion", fmt::format("drops {} from `agents`", join(dropped, ", ")));
  if (base.agents.empty() && !head.agents.empty()) add("exclusion", "limits `agents` to " + join(head.agents, ", "));
  if (head.default_excludes && !base.default_excludes) add("exclusion", "turns `default_excludes` on");
  for (const auto& pattern : beyond(base.constitution, head.constitution)) {
    add("setting", "no longer takes " + as_written({pattern}) + " as the constitution");
  }
  if (head.min_score < base.min_score)
    add("setting", fmt::format("lowers `min_score` from {} to {}", base.min_score, head.min_score));
  if (can_block_less(base, head)) {
    const auto spell = [](const std::optional<double>& value) {
      return value ? fmt::to_string(*value) : "its default";
    };
    add("setting", fmt::format("{} `block_confidence` from {} to {}",
                               base.block_confidence && head.block_confidence ? "raises" : "changes",
                               spell(base.block_confidence), spell(head.block_confidence)));
  }
  config::Config held = head;
  for (std::string& text : hold_gate(base, held)) add("setting", std::move(text));
  if (base.semantic_blocks && !head.semantic_blocks) add("setting", "turns `semantic_blocks` off");
  if (base.require_review && !head.require_review) add("setting", "turns `require_review` off");
  if (base.strict_precedence && !head.strict_precedence) add("setting", "turns strict precedence off");
  for (const auto& entry : beyond(head.supersedes, base.supersedes)) {
    add("precedence", fmt::format("ranks {} above {}", as_written(entry.winner), as_written(entry.loser)));
  }
}

std::vector<std::string> entries_of(const Glossary& glossary) {
  std::vector<std::string> entries;
  for (const auto& term : glossary.terms) {
    entries.push_back(fmt::format("the term \"{}\" ({})", term.label, join(term.aliases, ", ")));
  }
  for (const auto& choice : glossary.choices) {
    entries.push_back(fmt::format("the choice \"{}\" ({})", choice.name, join(choice.options, ", ")));
  }
  return entries;
}

// Even a new term can hide a conflict, by making two rival options one.
void add_glossary(const Glossary& base, const Glossary& head, std::vector<Loosening>& found) {
  const auto before = entries_of(base);
  const auto after = entries_of(head);
  for (const auto& text : beyond(before, after)) found.push_back({"glossary", {}, "drops " + text});
  for (const auto& text : beyond(after, before)) found.push_back({"glossary", {}, "adds " + text});
}

void add_acceptances(const config::Policy& base, const config::Policy& head, std::vector<Loosening>& found) {
  const auto substance = [](const config::Acceptance& entry) { return std::tuple(entry.a, entry.b, entry.type); };
  std::map<decltype(substance({})), std::vector<Reach>> before;
  for (const config::Acceptance& entry : base.accepted) before[substance(entry)].push_back(entry.reach);
  for (const config::Acceptance& entry : head.accepted) {
    if (contains(before[substance(entry)], entry.reach)) continue;
    std::vector<std::string> rules = entry.a;
    rules.insert(rules.end(), entry.b.begin(), entry.b.end());
    found.push_back(
        {"acceptance", {head.accepted_file, entry.line, entry.line}, "accepts a finding: " + entry.reason, rules});
  }
}

}  // namespace

std::vector<Loosening> loosenings(const config::Policy& base, const config::Policy& head) {
  std::vector<Loosening> found;
  add_settings(base.config, head.config, found);
  add_glossary(base.glossary, head.glossary, found);
  add_acceptances(base, head, found);
  return found;
}

config::Config without_loosenings(const config::Config& base, config::Config head) {
  head.exclude = beyond(head.exclude, beyond(head.exclude, base.exclude));
  head.supersedes = beyond(head.supersedes, beyond(head.supersedes, base.supersedes));
  std::ranges::move(beyond(base.include, head.include), std::back_inserter(head.include));
  std::ranges::move(beyond(base.constitution, head.constitution), std::back_inserter(head.constitution));
  head.default_excludes = head.default_excludes && base.default_excludes;
  head.strict_precedence = head.strict_precedence || base.strict_precedence;
  head.semantic_blocks = head.semantic_blocks || base.semantic_blocks;
  head.require_review = head.require_review || base.require_review;
  head.min_score = std::max(head.min_score, base.min_score);
  if (can_block_less(base, head)) head.block_confidence = base.block_confidence;
  hold_gate(base, head);
  if (base.agents.empty()) head.agents.clear();
  if (!head.agents.empty()) std::ranges::move(beyond(base.agents, head.agents), std::back_inserter(head.agents));
  return head;
}

}  // namespace rcg::policy
