#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <optional>
#include <set>
#include <utility>

#include "rcg/support/text.hpp"
#include "report/agenda.hpp"

namespace rcg::report {
namespace {

// On one card, unless they block.
constexpr std::size_t kFindingsShown = 3;

class FindingCards {
 public:
  FindingCards(const policy::Assessment& assessment, const RuleNotes& notes, const Options& options)
      : assessment_(assessment), corpus_(assessment.snapshot.corpus), notes_(notes), options_(options) {}

  // Findings that shared rules connect are one card, since mending one rule changes the others' case.
  std::vector<Card> of(const std::vector<ShownFinding>& findings) const {
    std::map<Key, std::vector<std::size_t>> by_rule;
    for (std::size_t i = 0; i < findings.size(); ++i) {
      for (const Key& key : keys_of(findings[i])) by_rule[key].push_back(i);
    }
    std::vector<Card> cards;
    for (const ShownFinding& first : findings) {
      std::set<std::size_t> connected;
      for (std::vector<Key> pending{keys_of(first).front()}; !pending.empty();) {
        const std::vector<std::size_t> members = std::exchange(by_rule[pending.back()], {});
        pending.pop_back();
        for (const std::size_t member : members) {
          if (connected.insert(member).second)
            std::ranges::copy(keys_of(findings[member]), std::back_inserter(pending));
        }
      }
      std::vector<const ShownFinding*> group;
      group.reserve(connected.size());
      for (const std::size_t member : connected) group.push_back(&findings[member]);
      if (!group.empty()) cards.push_back(group.size() == 1 ? single(first) : several(std::move(group)));
    }
    return cards;
  }

 private:
  using Key = std::pair<std::string_view, bool>;  // a rule's id, and whether the finding is only a hint

  const std::string& id_of(const Side& side) const { return corpus_.statements[side.statement].id; }

  std::array<Key, 2> keys_of(const ShownFinding& shown) const {
    const bool is_hint = shown.finding->severity == Severity::info;
    return {Key{id_of(shown.finding->a), is_hint}, Key{id_of(shown.finding->b), is_hint}};
  }

  Quote quote(const Finding& finding, const Side& side) const {
    Quote quote = quote_of(assessment_, side, notes_, options_);
    if (finding.type == FindingType::valid_override && &side == &finding.a) quote.note += ", wins";
    return quote;
  }

  // Which side the repository bears out, and which is newer.
  std::optional<Remark> facts_on(const Finding& finding) const {
    const auto known = assessment_.backings.find(finding.id);
    if (known == assessment_.backings.end()) return std::nullopt;
    const Backing& backing = known->second;
    const auto place_of = [&](Backing::Pick pick) {
      return location_of(corpus_.statements[(pick == Backing::Pick::a ? finding.a : finding.b).statement].place);
    };
    std::vector<std::string> said;
    if (backing.borne_out != Backing::Pick::neither)
      said.push_back(fmt::format("{} bears out {}", location_of(backing.evidence), place_of(backing.borne_out)));
    if (backing.newer != Backing::Pick::neither) {
      said.push_back(fmt::format("{} is newer{}", place_of(backing.newer),
                                 backing.commit.empty() ? "" : fmt::format(" (commit {:.10})", backing.commit)));
    }
    return said.empty() ? std::nullopt : std::optional(Remark{"facts", join(said, "; ")});
  }

  std::vector<Remark> remarks_of(const ShownFinding& shown) const {
    if (shown.finding->severity == Severity::info) return shown.remarks;
    std::vector<Remark> remarks = remarks_on(corpus_, *shown.finding);
    if (const auto facts = facts_on(*shown.finding)) remarks.insert(remarks.begin() + 1, *facts);
    for (const Remark& remark : shown.remarks)
      remarks.insert(is_advice(remark) ? remarks.end() : remarks.begin(), remark);
    return remarks;
  }

  static bool is_advice(const Remark& remark) { return remark.label == "next"; }

  static void add_advice(Card& card, const std::vector<const ShownFinding*>& group) {
    std::vector<const Finding*> unadvised;
    for (const ShownFinding* shown : group) {
      if (std::ranges::none_of(shown->remarks, is_advice)) unadvised.push_back(shown->finding);
    }
    if (card.priority.weight != Weight::hint && !unadvised.empty()) card.remarks.push_back(next_step_for(unadvised));
  }

  Card single(const ShownFinding& shown) const {
    const Finding& finding = *shown.finding;
    Card card = card_for(priority_of(finding), shown.title, finding.id);
    card.quotes = {quote(finding, finding.a), quote(finding, finding.b)};
    card.remarks = remarks_of(shown);
    add_advice(card, {&shown});
    return card;
  }

  // Each rule once, with all the places that the findings know of it.
  std::vector<Side> rules_of(const std::vector<const ShownFinding*>& group) const {
    std::vector<Side> rules;
    std::map<std::string_view, std::size_t> positions;
    std::set<std::pair<std::size_t, std::size_t>> listed;
    for (const ShownFinding* shown : group) {
      for (const Side* side : {&shown->finding->a, &shown->finding->b}) {
        const auto [known, is_new] = positions.try_emplace(id_of(*side), rules.size());
        if (is_new) rules.push_back({side->statement});
        Side& rule = rules[known->second];
        for (const std::size_t member : side->members()) {
          if (member != rule.statement && listed.emplace(known->second, member).second) rule.copies.push_back(member);
        }
      }
    }
    return rules;
  }

  Card several(std::vector<const ShownFinding*> group) const {
    Card card = card_for(priority_of(*group.front()->finding),
                         fmt::format("{} findings among {} rules", group.size(), rules_of(group).size()));
    card.matters = group.size();
    const auto blocking =
        std::ranges::count_if(group, [](const ShownFinding* shown) { return shown->finding->blocking; });
    if (!options_.all) group.resize(std::min(group.size(), std::max<std::size_t>(blocking, kFindingsShown)));
    if (group.size() < card.matters) card.left_out = counted(card.matters - group.size(), "more finding");
    for (const Side& rule : rules_of(group)) card.quotes.push_back(quote_of(assessment_, rule, notes_, options_));

    std::vector<Remark> others;
    std::set<std::pair<std::string, std::string>> said;
    for (const ShownFinding* shown : group) {
      const Finding& finding = *shown->finding;
      card.remarks.push_back({shown->title, fmt::format("{} against {}. {} [{}{}]", quote(finding, finding.a).location,
                                                        quote(finding, finding.b).location, finding.reason, finding.id,
                                                        blocking > 0 && !finding.blocking ? ", not blocking" : "")});
      for (Remark& remark : remarks_of(*shown)) {
        // Where they meet differs from pair to pair.
        if (remark.label != "why" && remark.label != "where" && said.emplace(remark.label, remark.text).second)
          others.push_back(std::move(remark));
      }
    }
    std::ranges::stable_sort(others, {},
                             [](const Remark& remark) { return std::pair(is_advice(remark), remark.label); });
    std::ranges::move(others, std::back_inserter(card.remarks));
    add_advice(card, group);
    return card;
  }

  const policy::Assessment& assessment_;
  const Corpus& corpus_;
  const RuleNotes& notes_;
  const Options& options_;
};

}  // namespace

Quote quote_of(const policy::Assessment& assessment, const Side& side, const RuleNotes& notes, const Options& options) {
  const Corpus& corpus = assessment.snapshot.corpus;
  Side shown = side;
  const auto touched = std::ranges::find_if(shown.copies, [&](std::size_t copy) { return notes.contains(copy); });
  if (!notes.contains(side.statement) && touched != shown.copies.end()) std::swap(shown.statement, *touched);
  const Statement& rule = corpus.statements[shown.statement];
  // A heading such as "Don't" can give a rule a sense that its own words do not show.
  std::string note = stance_of(rule);
  if (notes.contains(shown.statement)) note += ", " + notes.at(shown.statement);
  return {.location = location_of(rule.place),
          .note = note,
          .text = rule.text,
          .copies = shown.copies.empty() ? "" : copies_of(corpus, shown, options),
          .place = rule.place,
          .commit = assessment.commit};
}

std::vector<Card> finding_cards(const policy::Assessment& assessment, std::vector<ShownFinding> findings,
                                const RuleNotes& notes, const Options& options) {
  const std::vector<Statement>& statements = assessment.snapshot.corpus.statements;
  std::ranges::stable_sort(findings, {}, [&](const ShownFinding& shown) {
    return std::pair(priority_of(*shown.finding), statements[shown.finding->a.statement].place);
  });
  return FindingCards(assessment, notes, options).of(findings);
}

}  // namespace rcg::report
