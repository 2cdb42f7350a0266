#include "rcg/explain/explain.hpp"

#include <fmt/format.h>

#include <map>
#include <set>
#include <utility>

#include "explain/loading.hpp"
#include "explain/relevance.hpp"
#include "rcg/glob/glob.hpp"
#include "rcg/support/text.hpp"

namespace rcg::explain {
namespace {

// Whether the finding says that its rules want different outcomes. Strict precedence also lists pairs that do not.
bool is_disagreement(const Finding& finding) {
  return finding.type != FindingType::scope_overlap && finding.check != "strict_precedence" &&
         finding.check != "precedence_cycle";
}

std::size_t file_index_of(const Corpus& corpus, const Statement& rule) {
  return static_cast<std::size_t>(corpus.file(rule.place.file) - corpus.files.data());
}

class Explainer {
 public:
  Explainer(const Corpus& corpus, const std::vector<Finding>& findings, const Work& work,
            const extract::Extractor& reader)
      : corpus_(corpus), findings_(findings), work_(work), reader_(reader), result_{work} {}

  Explanation run() && {
    for (std::size_t file = 0; file < corpus_.files.size(); ++file)
      result_.files.push_back(loading_of(corpus_, file, work_));
    for (const auto& [rule, match] : candidates()) fire_or_set_aside(rule, match);
    for (const Finding& finding : findings_) {
      if (finding.type == FindingType::valid_override) add_overrides(finding);
    }
    for (const Finding& finding : findings_) {
      if (finding.weight > 0) add_disagreement(finding);
    }
    assign_ranks();
    for (auto& [rule, firing] : firing_) result_.rules.push_back(std::move(firing));
    std::ranges::stable_sort(result_.rules, {}, [&](const Firing& firing) {
      const Scope& scope = corpus_.files[firing.file].scope;
      return std::tuple(firing.rank, result_.files[firing.file].presence, scope.activation == Activation::always);
    });
    return std::move(result_);
  }

 private:
  // Without a task, nothing tells which of the files that load on demand would be asked for.
  bool is_loaded(const Statement& rule) const {
    const Presence presence = result_.files[file_index_of(corpus_, rule)].presence;
    return (presence == Presence::loaded || (presence == Presence::on_demand && !work_.task.empty())) &&
           judge::takes_in(rule.scope->globs, work_.target);
  }

  bool is_wanted_for_task(const RuleFile& file) const {
    return share_a_word(situation_.task_words, reader_.words_of(file.description + ". " + spelt_out(file.path)));
  }

  // The loaded rules that bear on the task, and why.
  std::map<std::size_t, std::string> candidates() const {
    std::vector<bool> is_wanted;
    is_wanted.reserve(corpus_.files.size());
    for (const Loading& loading : result_.files) {
      is_wanted.push_back(loading.presence == Presence::loaded ||
                          (loading.presence == Presence::on_demand && is_wanted_for_task(corpus_.files[loading.file])));
    }
    const auto can_fire = [&](std::size_t rule) {
      return is_wanted[file_index_of(corpus_, corpus_.statements[rule])] && is_loaded(corpus_.statements[rule]);
    };
    std::map<std::size_t, std::string> direct;
    std::map<std::size_t, std::string> others;
    for (const std::size_t index : corpus_.rules()) {
      if (!can_fire(index)) continue;
      std::string match = work_.task.empty() ? "" : why_relevant(corpus_.statements[index], situation_.task_words);
      if (work_.task.empty() || !match.empty()) {
        direct.emplace(index, std::move(match));
      } else if (is_blanket(corpus_.statements[index])) {
        others.emplace(index, "it covers any action");
      }
    }
    for (const Finding& finding : findings_) {
      if (!is_disagreement(finding)) continue;
      for (const auto& [side, other] : {std::pair{&finding.a, &finding.b}, std::pair{&finding.b, &finding.a}}) {
        if (std::ranges::none_of(side->members(), [&](std::size_t rule) { return direct.contains(rule); })) continue;
        for (const std::size_t rule : other->members()) {
          if (can_fire(rule)) others.emplace(rule, "it disagrees with a rule on this action");
        }
      }
    }
    direct.merge(others);
    return direct;
  }

  void fire_or_set_aside(std::size_t index, const std::string& match) {
    const Statement& rule = corpus_.statements[index];
    if (const Phrase* limit = judge_.limit_against(index)) {
      const bool is_exception = limit->role == Phrase::Role::exception;
      result_.set_aside.push_back(
          {index, fmt::format(R"("{}" {})", limit->text, is_exception ? "holds here" : "does not hold here")});
      return;
    }
    firing_.emplace(index, Firing{.rule = index,
                                  .file = file_index_of(corpus_, rule),
                                  .match = match,
                                  .conditions = judge_.open_conditions(index)});
  }

  std::vector<std::size_t> firing_of(const Side& side) const {
    auto rules = side.members();
    std::erase_if(rules, [&](std::size_t rule) { return !firing_.contains(rule); });
    return rules;
  }

  void add_overrides(const Finding& finding) {
    for (const std::size_t loser : firing_of(finding.b)) {
      for (const std::size_t winner : firing_of(finding.a)) {
        const auto rank = judge_.rank(winner, loser);
        if (!rank || !rank->first_wins) continue;
        const bool is_one_file = !work_.target.empty() && !work_.target.ends_with('/');
        const auto& globs = corpus_.statements[winner].scope->globs;
        const bool is_everywhere =
            is_one_file || glob::covers(globs, work_.target.empty() ? corpus_.statements[loser].scope->globs
                                                                    : std::vector{glob::escape(work_.target) + '*'});
        const bool is_partial = !is_everywhere || !firing_.at(winner).conditions.empty();
        Firing& firing = firing_.at(loser);
        firing.overridden_by.push_back({winner, rank->basis, finding.id, is_partial});
        if (!is_partial) firing.standing = Standing::overridden;
      }
    }
  }

  // Two rules that disagree no longer matter once one rule overrides them both.
  bool is_moot(std::size_t a, std::size_t b) const {
    return std::ranges::any_of(firing_.at(a).overridden_by, [&](const Override& ours) {
      return std::ranges::any_of(firing_.at(b).overridden_by, [&](const Override& theirs) {
        return ours.winner == theirs.winner && !ours.is_partial && !theirs.is_partial;
      });
    });
  }

  void add_disagreement(Finding finding) {
    const auto ours = firing_of(finding.a);
    const auto theirs = firing_of(finding.b);
    if (ours.empty() || theirs.empty() || is_moot(ours.front(), theirs.front())) return;
    finding.a = {ours.front(), {ours.begin() + 1, ours.end()}};
    finding.b = {theirs.front(), {theirs.begin() + 1, theirs.end()}};
    if (!work_.target.empty() && !work_.target.ends_with('/')) finding.witness = work_.target;
    for (const auto* side : {&ours, &theirs}) {
      for (const std::size_t rule : *side) {
        Standing& standing = firing_.at(rule).standing;
        if (standing == Standing::in_force) standing = Standing::disputed;
      }
    }
    result_.disagreements.push_back(std::move(finding));
  }

  // A rule's rank is one more than that of the lowest rule that outranks it. Rules that are declared alike in one file
  // rank alike, so one stands for them all.
  void assign_ranks() {
    std::set<std::string> superseded;
    for (const Statement& rule : corpus_.statements)
      superseded.insert(rule.declared->supersedes.begin(), rule.declared->supersedes.end());
    std::map<std::tuple<std::size_t, int, std::vector<std::string>, std::string>, std::vector<Firing*>> alike;
    for (auto& [rule, firing] : firing_) {
      const Declared& declared = *corpus_.statements[rule].declared;
      alike[{firing.file, declared.priority.value_or(0), declared.supersedes,
             superseded.contains(declared.name) ? declared.name : ""}]
          .push_back(&firing);
    }
    std::vector<std::pair<Firing*, Firing*>> edges;  // the winner first
    for (auto a = alike.begin(); a != alike.end(); ++a) {
      for (auto b = std::next(a); b != alike.end(); ++b) {
        Firing* ours = a->second.front();
        Firing* theirs = b->second.front();
        if (const auto rank = judge_.rank(ours->rule, theirs->rule))
          edges.push_back(rank->first_wins ? std::pair(ours, theirs) : std::pair(theirs, ours));
      }
    }
    // Priorities and declarations together can run in a circle, which the bound cuts.
    const int lowest = static_cast<int>(alike.size());
    for (bool is_changed = true; std::exchange(is_changed, false);) {
      for (const auto& [winner, loser] : edges) {
        if (loser->rank > winner->rank || loser->rank == lowest) continue;
        loser->rank = std::min(winner->rank + 1, lowest);
        is_changed = true;
      }
    }
    for (const auto& [declared, group] : alike) {
      for (Firing* firing : group) firing->rank = group.front()->rank;
    }
  }

  const Corpus& corpus_;
  const std::vector<Finding>& findings_;
  const Work& work_;
  const extract::Extractor& reader_;
  const judge::Situation situation_ = situation_of(work_, reader_);
  const judge::Judge judge_{corpus_, situation_};
  std::map<std::size_t, Firing> firing_;  // by rule
  Explanation result_;
};

}  // namespace

Explanation explain(const Corpus& corpus, const std::vector<Finding>& findings, const Work& work,
                    const extract::Extractor& reader) {
  return Explainer(corpus, findings, work, reader).run();
}

}  // namespace rcg::explain
