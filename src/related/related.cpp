#include "rcg/related/related.hpp"

#include <map>
#include <optional>
#include <set>

#include "rcg/judge/judge.hpp"
#include "rcg/support/text.hpp"
#include "related/word_index.hpp"

namespace rcg::related {
namespace {

using Basis = Neighbour::Basis;

constexpr std::size_t kMostNeighbours = 3;
constexpr std::size_t kMostHitsTried = 30;
constexpr double kLeastCloseness = 0.2;
constexpr double kLeastTellingCloseness = 0.25;
constexpr std::size_t kFewestTellingWords = 3;

using Opponents = std::multimap<std::size_t, std::pair<const Side*, const Finding*>>;

Opponents opponents_in(const std::vector<Finding>& findings) {
  Opponents opponents;
  for (const Finding& finding : findings) {
    for (const std::size_t member : finding.a.members()) opponents.insert({member, {&finding.b, &finding}});
    for (const std::size_t member : finding.b.members()) opponents.insert({member, {&finding.a, &finding}});
  }
  return opponents;
}

// Rules that only share words nearly always agree, and most leads join two rules by one common word or were written
// side by side. What is left is about one named thing, or alike in several words.
bool is_telling(const Finding& lead, const Statement& rule, const Statement& other, const WordIndex::Hit& hit) {
  if (rule.place.file == other.place.file && lead.check != "twin_lines") return false;
  const bool name_one_thing = std::ranges::find_first_of(rule.entities, other.entities) != rule.entities.end();
  return hit.closeness >= kLeastTellingCloseness && (name_one_thing || hit.shared >= kFewestTellingWords);
}

class Finder {
 public:
  Finder(const Snapshot& snapshot, const std::vector<Finding>& known, std::span<const std::size_t> rules)
      : statements_(snapshot.corpus.statements),
        index_(snapshot.corpus),
        judge_(snapshot.corpus),
        findings_(opponents_in(known)),
        leads_(opponents_in(snapshot.leads)),
        touched_(rules.begin(), rules.end()) {}

  void add_neighbours(Entry& entry) {
    const Statement& rule = statements_[entry.rule];
    std::set<std::string_view> named{rule.id};
    for (const Neighbour& twin : entry.to) named.insert(statements_[twin.statement].id);
    for (auto [each, end] = findings_.equal_range(entry.rule); each != end; ++each) {
      for (const std::size_t member : each->second.first->members()) named.insert(statements_[member].id);
    }
    const auto add = [&](Neighbour neighbour) {
      // What stands beside the rule, or came with it, is in the change's own diff.
      const Statement& other = statements_[neighbour.statement];
      const bool is_in_view = other.place.file == rule.place.file &&
                              (touched_.contains(neighbour.statement) || other.place.line == rule.place.line);
      if (entry.to.size() < kMostNeighbours && !is_in_view && named.insert(other.id).second)
        entry.to.push_back(std::move(neighbour));
    };

    std::vector<WordIndex::Hit> hits = index_.near(rule);
    std::vector<Neighbour> suspects;
    for (auto [each, end] = leads_.equal_range(entry.rule); each != end; ++each) {
      const auto [side, lead] = each->second;
      const auto hit = std::ranges::find(hits, side->statement, &WordIndex::Hit::statement);
      const bool is_hit = hit != hits.end();
      suspects.push_back({side->statement, Basis::lead, is_hit ? hit->closeness : 0, lead->reason + ' ' + lead->doubt,
                          is_hit && is_telling(*lead, rule, statements_[side->statement], *hit)});
    }
    std::ranges::stable_sort(suspects, std::greater(), &Neighbour::closeness);
    // Leads come first, but leave a place for the closest statement.
    suspects.resize(std::min(suspects.size(), kMostNeighbours - 1));
    for (Neighbour& suspect : suspects) add(std::move(suspect));
    hits.resize(std::min(hits.size(), kMostHitsTried));
    for (const auto& [other, closeness, shared] : hits) {
      if (entry.to.size() == kMostNeighbours || closeness < kLeastCloseness) break;
      if (judge_.can_load_together(entry.rule, other))
        add({other, Basis::words, closeness, "They share their rarer words."});
    }
  }

 private:
  const std::vector<Statement>& statements_;
  WordIndex index_;
  judge::Judge judge_;
  Opponents findings_;
  Opponents leads_;
  std::set<std::size_t> touched_;
};

std::vector<Entry> completed(const Snapshot& snapshot, const std::vector<Finding>& known, std::vector<Entry> entries) {
  std::vector<std::size_t> rules;
  for (const Entry& entry : entries) {
    if (!entry.is_removed) rules.push_back(entry.rule);
  }
  std::optional<Finder> finder;
  std::set<std::string_view> seen;
  for (Entry& entry : entries) {
    if (entry.is_removed || !snapshot.corpus.statements[entry.rule].is_rule) continue;
    if (!finder) finder.emplace(snapshot, known, rules);
    if (seen.insert(snapshot.corpus.statements[entry.rule].id).second) finder->add_neighbours(entry);
  }
  std::erase_if(entries, [](const Entry& entry) { return entry.to.empty(); });
  std::ranges::stable_sort(
      entries, {}, [](const Entry& entry) { return std::pair(entry.to.front().basis, -entry.to.front().closeness); });
  return entries;
}

// The statements of the head that say what one of the base did, and that the change left alone.
class Twins {
 public:
  Twins(const Corpus& head, const diff::Diff& diff) : head_(head) {
    std::set<std::size_t> touched(diff.added.begin(), diff.added.end());
    touched.insert(diff.non_rules.added.begin(), diff.non_rules.added.end());
    for (const diff::Edit& edit : diff.moved) touched.insert(edit.head);
    for (std::size_t i = 0; i < head.statements.size(); ++i) {
      if (!touched.contains(i)) by_id_.emplace(head.statements[i].id, i);
    }
  }

  std::vector<Neighbour> of(const Statement& before, const char* fate) const {
    std::vector<Neighbour> twins;
    // Any file has a few short lines in common with another.
    if (before.keys.size() < 2 || before.kind == StatementKind::heading ||
        (!before.is_rule && before.kind >= StatementKind::code_line))
      return twins;
    for (auto [each, end] = by_id_.equal_range(before.id); each != end && twins.size() < kMostNeighbours; ++each) {
      const Statement& twin = head_.statements[each->second];
      if (twin.place.file != before.place.file || twin.section != before.section)
        twins.push_back({each->second, Basis::twin, 1,
                         std::string("This change ") + fate + " the line, and leaves its twin as it was.", true});
    }
    return twins;
  }

 private:
  const Corpus& head_;
  std::multimap<std::string_view, std::size_t> by_id_;
};

}  // namespace

std::string_view name_of(Basis basis) {
  constexpr std::string_view names[] = {"twin", "lead", "words"};
  return names[static_cast<std::size_t>(basis)];
}

std::vector<Entry> related_to(const Snapshot& snapshot, const std::vector<Finding>& known,
                              std::span<const std::size_t> rules) {
  std::vector<Entry> entries;
  for (const std::size_t rule : rules) entries.push_back({rule});
  return completed(snapshot, known, std::move(entries));
}

std::vector<Entry> related_to(const Snapshot& base, const Snapshot& head, const std::vector<Finding>& known,
                              const diff::Diff& diff) {
  std::vector<Entry> entries;
  for (const std::size_t rule : diff.added) entries.push_back({rule});
  if (diff.changed.empty() && diff.removed.empty() && diff.non_rules.changed.empty())
    return completed(head, known, std::move(entries));

  const Twins twins(head.corpus, diff);
  for (const auto* edits : {&diff.changed, &diff.non_rules.changed}) {
    for (const diff::Edit& edit : *edits) {
      const Statement& before = base.corpus.statements[edit.base];
      // A rule that only changed its scope or rank has the neighbours that it had.
      if (before.id != head.corpus.statements[edit.head].id)
        entries.push_back({edit.head, false, twins.of(before, "edits")});
    }
  }
  // To empty a copy of a file is to be rid of its twins on purpose.
  std::map<std::string_view, int> kept;
  for (const std::size_t rule : head.corpus.rules()) ++kept[head.corpus.statements[rule].place.file];
  for (const std::size_t rule : diff.removed) --kept[base.corpus.statements[rule].place.file];
  for (const std::size_t rule : diff.removed) {
    const Statement& before = base.corpus.statements[rule];
    if (kept[before.place.file] >= 0) entries.push_back({rule, true, twins.of(before, "removes")});
  }
  return completed(head, known, std::move(entries));
}

}  // namespace rcg::related
