#include "rcg/explain/classify.hpp"

#include <fmt/format.h>

#include "explain/loading.hpp"
#include "explain/meeting.hpp"
#include "rcg/glob/glob.hpp"
#include "rcg/semantic/rule_text.hpp"
#include "rcg/support/text.hpp"

namespace rcg::explain {
namespace {

using Answer = Step::Answer;
using detect::Opposition;

std::string cite(const Statement& rule) {
  return rule.place.line > 0 && rule.place.line < first_line_of_texts
             ? fmt::format("{}:{}", rule.place.file, rule.place.line)
             : "the text for " + rule.place.file;
}

std::string work_in_words(const Work& work) {
  if (work.task.empty()) return "the target";
  return work.target.empty() ? "the task" : "the target and the task";
}

struct Setting {
  const Corpus& corpus;
  const std::vector<Finding>& findings;
  const Work& work;
  const Wording& wording;
  const Situation& situation;
  const RanksAtTarget& ranks;
  providers::Judge* judge;
};

// Takes two rules through the four steps. A step that ends the matter sets the label and returns false.
class PairTrial {
 public:
  PairTrial(const Setting& setting, std::size_t a, std::size_t b)
      : setting_(setting),
        index_a_(a),
        index_b_(b),
        a_{&setting.corpus.statements[a], setting.situation.limits_of(setting.corpus.statements[a])},
        b_{&setting.corpus.statements[b], setting.situation.limits_of(setting.corpus.statements[b])},
        result_{.evidence = {Answer::yes, "rcg reads a rule in each."}, .a = *a_.rule, .b = *b_.rule} {}

  Classification run() && {
    if (are_both_loaded() && do_conditions_allow() && are_incompatible() && is_case_known()) rank();
    return std::move(result_);
  }

 private:
  const RuleFile& file_of(const Placed& placed) const {
    return setting_.corpus.files[file_index_of(setting_.corpus, *placed.rule)];
  }

  bool end_disjoint(std::string reason) {
    result_.label = Label::disjoint_applicability;
    result_.applicability = {Answer::no, std::move(reason)};
    return false;
  }

  bool end_without_evidence(Step& open_step, std::string lack, std::string doubt) {
    result_.label = Label::insufficient_evidence;
    result_.evidence = {Answer::no, std::move(lack)};
    open_step = {Answer::unknown, std::move(doubt)};
    return false;
  }

  bool end_compatible(std::string reason) {
    for (const Placed* placed : {&a_, &b_}) {
      if (a_.rule->id != b_.rule->id && !is_enforced(*placed->rule) && setting_.wording.is_open_ended(*placed->rule)) {
        return end_without_evidence(result_.incompatibility,
                                    fmt::format("What to do is left open by {}.", cite(*placed->rule)),
                                    "That depends on what the rule leaves unsaid.");
      }
    }
    result_.label = Label::compatible;
    result_.incompatibility = {Answer::no, std::move(reason)};
    return false;
  }

  bool are_both_loaded() {
    const std::string& target = setting_.work.target;
    for (const Placed* placed : {&a_, &b_}) {
      const auto& globs = placed->rule->scope.globs;
      if (!takes_in(globs, target)) {
        return end_disjoint(fmt::format("The scope of {} is {}{}.", cite(*placed->rule), quoted_globs(globs),
                                        target.empty() ? "" : fmt::format(", which leaves out `{}`", target)));
      }
    }
    const auto witness = glob::witness(a_.rule->scope.globs, b_.rule->scope.globs);
    if (!witness) return end_disjoint("No file is in the scope of both.");
    const RuleFile& ours = file_of(a_);
    const RuleFile& theirs = file_of(b_);
    if (!ours.mode.empty() && !theirs.mode.empty() && ours.mode != theirs.mode)
      return end_disjoint("Their files are for different tasks or modes, and never load together.");
    const bool is_on_demand = std::max(a_.rule->scope.activation, b_.rule->scope.activation) >= Activation::model;
    result_.applicability = {Answer::yes, fmt::format("Both are loaded for `{}`{}.", target.empty() ? *witness : target,
                                                      is_on_demand ? ", once what loads on demand is asked for" : "")};
    return true;
  }

  std::string why_excluded(const Placed& placed, const Limit& limit) const {
    const bool is_exception = limit.fragment.kind == Fragment::Kind::exception;
    return fmt::format(R"(The {} "{}" of {} {} {}.)", is_exception ? "exception" : "condition", limit.fragment.text,
                       cite(*placed.rule), is_exception ? "takes in" : "does not hold for",
                       work_in_words(setting_.work));
  }

  // Why the two clauses do not meet in this work, or "".
  std::string why_apart(std::size_t clause_a, std::size_t clause_b) const {
    const Clause& ours = a_.rule->clauses[clause_a];
    const Clause& theirs = b_.rule->clauses[clause_b];
    if (const Limit* limit = limit_on(ours, a_.limits, Fit::unlikely)) return why_excluded(a_, *limit);
    if (const Limit* limit = limit_on(theirs, b_.limits, Fit::unlikely)) return why_excluded(b_, *limit);
    return why_exclusive(unsettled_a_, ours, unsettled_b_, theirs, setting_.wording);
  }

  bool do_conditions_allow() {
    settle_shared_limits(a_, unsettled_b_, setting_.wording);
    settle_shared_limits(b_, unsettled_a_, setting_.wording);
    for (std::size_t i = 0; i < a_.rule->clauses.size(); ++i) {
      for (std::size_t j = 0; j < b_.rule->clauses.size(); ++j) {
        if (why_apart(i, j).empty()) return true;
      }
    }
    return end_disjoint(why_apart(0, 0));
  }

  // What the detectors find in the rules as written, and as they read once their conditions hold.
  std::vector<Opposition> detected() const {
    auto found = detect::oppositions(file_of(a_), *a_.rule, file_of(b_), *b_.rule);
    const std::size_t as_written = found.size();
    for (Opposition& bare :
         detect::oppositions(file_of(a_), without_conditions(a_), file_of(b_), without_conditions(b_))) {
      for (std::size_t i = 0; i < as_written; ++i)
        bare.is_excepted |=
            found[i].is_excepted && found[i].clause_a == bare.clause_a && found[i].clause_b == bare.clause_b;
      found.push_back(std::move(bare));
    }
    const auto holds = [](const Side& side, std::size_t rule) {
      return side.statement == rule || contains(side.copies, rule);
    };
    for (const Finding& finding : setting_.findings) {
      const bool is_theirs = (holds(finding.a, index_a_) && holds(finding.b, index_b_)) ||
                             (holds(finding.a, index_b_) && holds(finding.b, index_a_));
      if (found.empty() && is_theirs && is_disagreement(finding))
        found.push_back(
            {.type = finding.type, .confidence = finding.confidence, .is_sure = true, .reason = finding.reason});
    }
    return found;
  }

  const Limit* open_limit(const Opposition& opposition, const Placed** owner = nullptr) const {
    for (const auto& [placed, clause] : {std::pair{&a_, opposition.clause_a}, std::pair{&b_, opposition.clause_b}}) {
      if (const Limit* limit = limit_on(placed->rule->clauses[clause], placed->limits, Fit::unknown, Fit::unknown)) {
        if (owner != nullptr) *owner = placed;
        return limit;
      }
    }
    return nullptr;
  }

  bool ask_detectors() {
    std::string apart;
    std::string both_possible;
    // A narrower rule that outranks a broad one is meant to replace it, even where both could be met.
    const auto rank = setting_.ranks.of(index_a_, index_b_);
    const bool is_ranked = rank && rank->basis != Supersedes::Basis::constitution;
    const auto strength = [&](const Opposition& opposition) {
      return std::tuple(opposition.is_sure, open_limit(opposition) == nullptr, opposition.confidence);
    };
    for (const Opposition& opposition : detected()) {
      std::string why = why_apart(opposition.clause_a, opposition.clause_b);
      if (why.empty() && opposition.is_excepted) why = "One makes an exception for the other's case.";
      if (why.empty() && opposition.are_apart) why = "They are for different parts or stages of the project.";
      if (!why.empty()) {
        apart = why;
      } else if (opposition.type == FindingType::scope_overlap && !is_ranked) {
        both_possible = opposition.reason;
      } else if (strength(opposition) > strength(opposition_)) {
        opposition_ = opposition;
      }
    }
    if (opposition_.confidence > 0) return true;
    if (!both_possible.empty()) return end_compatible("Both can be met. " + both_possible);
    return apart.empty() ? end_compatible("No decision was found that they settle differently.") : end_disjoint(apart);
  }

  bool ask_judge() {
    const auto [provider, model, version] = setting_.judge->identity();
    const providers::Verdict verdict =
        setting_.judge->judge({{semantic::rule_text_of(*a_.rule), semantic::rule_text_of(*b_.rule)}}).at(0);
    const auto reason = fmt::format("{}:{}: {}", provider, model, verdict.reasoning);
    if (verdict.outcome == providers::Verdict::Outcome::unjudged)
      return end_without_evidence(result_.incompatibility, "The model gave no verdict.", reason);
    result_.confidence = verdict.confidence;
    if (verdict.outcome == providers::Verdict::Outcome::compatible) return end_compatible(reason);
    opposition_ = {.confidence = verdict.confidence, .is_sure = true, .reason = reason};
    return true;
  }

  bool are_incompatible() {
    if (a_.rule->id == b_.rule->id) return end_compatible("They are the same rule.");
    if (!(setting_.judge != nullptr ? ask_judge() : ask_detectors())) return false;
    result_.incompatibility = {Answer::yes, opposition_.reason};
    result_.confidence = std::min(opposition_.confidence, 0.99);
    return true;
  }

  bool is_case_known() {
    const Placed* owner = nullptr;
    const Limit* limit = open_limit(opposition_, &owner);
    if (limit == nullptr) return true;
    return end_without_evidence(
        result_.applicability,
        setting_.work.task.empty() ? "The answer depends on the task, and none is given."
                                   : "The task does not say whether a condition holds.",
        fmt::format(R"(They meet only under the condition "{}" of {}.)", limit->fragment.text, cite(*owner->rule)));
  }

  void end_override(bool a_wins, Supersedes::Basis basis, std::string_view why) {
    result_.label = Label::valid_override;
    result_.a_wins = a_wins;
    result_.basis = basis;
    result_.precedence = {Answer::yes, fmt::format("The winner is {}: {}.", cite(a_wins ? *a_.rule : *b_.rule), why)};
  }

  void rank() {
    const auto rank = setting_.ranks.of(index_a_, index_b_);
    const bool is_against_constitution = rank && rank->basis == Supersedes::Basis::constitution;
    const bool ours_excepts = a_.rule->clauses[opposition_.clause_a].exception;
    const bool theirs_excepts = b_.rule->clauses[opposition_.clause_b].exception;
    if (rank && !is_against_constitution) {
      end_override(rank->first_wins, rank->basis, why_it_outranks(rank->basis));
    } else if (!opposition_.is_sure) {
      end_without_evidence(result_.incompatibility, "The rules may be about different things.", opposition_.reason);
    } else if (!is_against_constitution && ours_excepts != theirs_excepts) {
      end_override(ours_excepts, Supersedes::Basis::declared, "it says that it is an exception");
    } else {
      result_.label = Label::unresolved_conflict;
      result_.precedence = {Answer::no, why_unranked(is_against_constitution)};
    }
  }

  std::string why_unranked(bool is_against_constitution) const {
    if (is_against_constitution) return "No rule may depart from the constitution.";
    if (is_enforced(*a_.rule) || is_enforced(*b_.rule)) return "No precedence changes what a program enforces.";
    if (&file_of(a_) == &file_of(b_)) return "They are in one file, where order and wording rank nothing.";
    return "Neither is in a deeper file of the same kind, and no priority or declared precedence ranks them.";
  }

  const Setting& setting_;
  std::size_t index_a_;
  std::size_t index_b_;
  Placed a_;
  Placed b_;
  const Placed unsettled_a_ = a_;  // each as it stands without the other
  const Placed unsettled_b_ = b_;
  Opposition opposition_;
  Classification result_;
};

// If one side alone ends the matter.
std::optional<Classification> without_comparing(const Corpus& corpus, const Operand& a, const Operand& b,
                                                const Work& work) {
  const auto shown = [&](const Operand& operand) {
    return operand.rules.empty() ? operand.stand_in : corpus.statements[operand.rules.front()];
  };
  Classification result{.a = shown(a), .b = shown(b)};
  for (const Operand* operand : {&a, &b}) {
    const Statement rule = shown(*operand);
    if (operand->unloaded.empty() && (!operand->rules.empty() || takes_in(rule.scope.globs, work.target))) continue;
    result.label = Label::disjoint_applicability;
    result.evidence = {Answer::yes, "Where the two stand is enough."};
    result.applicability = {Answer::no, operand->unloaded.empty() ? fmt::format("The scope of {} is {}.", cite(rule),
                                                                                quoted_globs(rule.scope.globs))
                                                                  : operand->unloaded};
    return result;
  }
  if (!a.rules.empty() && !b.rules.empty()) return std::nullopt;
  result.evidence = {Answer::no, fmt::format("rcg reads no rule in {}.", cite(a.rules.empty() ? result.a : result.b))};
  return result;
}

}  // namespace

Classification classify(const Corpus& corpus, const std::vector<Finding>& findings, Operand a, Operand b,
                        const Work& work, const extract::FragmentReader& reader, providers::Judge* judge) {
  if (std::tie(b.stand_in.place, b.stand_in.text) < std::tie(a.stand_in.place, a.stand_in.text)) std::swap(a, b);
  std::optional<Classification> gravest = without_comparing(corpus, a, b, work);
  if (!gravest) {
    const Wording wording(reader);
    const Situation situation(work, wording);
    const RanksAtTarget ranks(corpus, work.target);
    const Setting setting{corpus, findings, work, wording, situation, ranks, judge};
    for (const std::size_t ours : a.rules) {
      for (const std::size_t theirs : b.rules) {
        Classification result = PairTrial(setting, ours, theirs).run();
        if (!gravest || result.label > gravest->label) gravest = std::move(result);
      }
    }
  }
  Classification result = std::move(gravest).value_or(Classification{});
  result.work = work;
  for (Statement* rule : {&result.a, &result.b}) {
    if (rule->place.line >= first_line_of_texts) rule->place = {rule->place.file};
  }
  return result;
}

}  // namespace rcg::explain
