#include "rcg/explain/classify.hpp"

#include <fmt/format.h>

#include <array>

#include "explain/loading.hpp"
#include "explain/relevance.hpp"
#include "rcg/checks/checks.hpp"
#include "rcg/glob/glob.hpp"
#include "rcg/model/location.hpp"
#include "rcg/model/names.hpp"
#include "rcg/policy/levels.hpp"
#include "rcg/semantic/rule_text.hpp"
#include "rcg/support/text.hpp"

namespace rcg::explain {
namespace {

using Answer = Step::Answer;
using Outcome = judge::Ruling::Outcome;

std::string cite(const Statement& rule) {
  return rule.place.line > 0 && rule.place.line < first_line_of_texts ? location_of(rule.place)
                                                                      : "the text for " + rule.place.file;
}

void end_disjoint(Classification& result, std::string reason) {
  result.label = Label::disjoint_applicability;
  result.applicability = {Answer::no, std::move(reason)};
}

void end_without_evidence(Classification& result, Step& open_step, std::string lack, std::string doubt) {
  result.label = Label::insufficient_evidence;
  result.evidence = {Answer::no, std::move(lack)};
  open_step = {Answer::unknown, std::move(doubt)};
}

void end_compatible(Classification& result, std::string reason) {
  for (const Statement* rule : {&result.a, &result.b}) {
    if (result.a.id == result.b.id || !is_open_ended(*rule)) continue;
    return end_without_evidence(result, result.incompatibility,
                                fmt::format("What to do is left open by {}.", cite(*rule)),
                                "That depends on what the rule leaves unsaid.");
  }
  result.label = Label::compatible;
  result.incompatibility = {Answer::no, std::move(reason)};
}

// Puts the judge's rulings on two statements into the four steps.
class PairClassifier {
 public:
  PairClassifier(const Corpus& corpus, const std::vector<Finding>& findings,
                 const std::vector<review::Standing>& verdicts, const Work& work, const extract::Extractor& reader,
                 providers::Judge* model)
      : corpus_(corpus),
        findings_(findings),
        verdicts_(verdicts),
        work_(work),
        judge_(corpus, situation_of(work, reader)),
        model_(model) {}

  Classification classify(std::size_t a, std::size_t b) {
    Classification result{
        .evidence = {Answer::yes, "rcg reads a rule in each."}, .a = corpus_.statements[a], .b = corpus_.statements[b]};
    if (std::string why = judge_.why_apart(a, b); !why.empty()) {
      end_disjoint(result, std::move(why));
      return result;
    }
    const bool is_on_demand = std::max(result.a.scope->activation, result.b.scope->activation) >= Activation::model;
    result.applicability = {
        Answer::yes,
        fmt::format("Both are loaded for `{}`{}.",
                    work_.target.empty() ? glob::witness(result.a.scope->globs, result.b.scope->globs).value_or("")
                                         : work_.target,
                    is_on_demand ? ", once what loads on demand is asked for" : "")};
    if (result.a.id == result.b.id) {
      end_compatible(result, "They are the same rule.");
      return result;
    }
    if (model_ != nullptr) return with_model(a, b, result);
    if (review::clears(verdicts_, {a}, {b})) {
      result.label = Label::compatible;
      result.incompatibility = {Answer::no, "A recorded verdict says that they are compatible."};
      return result;
    }
    std::optional<Classification> gravest;
    for (const Candidate& candidate : candidates_on(a, b)) {
      Classification ruled = with_ruling(judge_.rule_on(candidate), a, result);
      if (!gravest || ruled.label > gravest->label) gravest = std::move(ruled);
    }
    if (!gravest) end_compatible(result, "No decision was found that they settle differently.");
    return gravest.value_or(result);
  }

 private:
  std::vector<Candidate> candidates_on(std::size_t a, std::size_t b) const {
    // The checks see both files whole, as they do for `check`.
    std::vector<std::size_t> chosen;
    for (std::size_t i = 0; i < corpus_.statements.size(); ++i) {
      const std::string& file = corpus_.statements[i].place.file;
      if (file == corpus_.statements[a].place.file || file == corpus_.statements[b].place.file) chosen.push_back(i);
    }
    const auto are_theirs = [&](const Side& one, const Side& other) {
      return (contains(one.members(), a) && contains(other.members(), b)) ||
             (contains(one.members(), b) && contains(other.members(), a));
    };
    std::vector<Candidate> candidates = checks::propose(corpus_, chosen);
    std::ranges::move(review::candidates_of(verdicts_), std::back_inserter(candidates));
    std::erase_if(candidates, [&](const Candidate& candidate) { return !are_theirs(candidate.a, candidate.b); });
    for (const Finding& finding : findings_) {
      if (finding.pass == Pass::semantic && are_theirs(finding.a, finding.b))
        candidates.push_back(model_candidate(a, b, finding.model, finding.confidence, finding.reason));
    }
    return candidates;
  }

  Classification with_model(std::size_t a, std::size_t b, Classification result) {
    const auto [provider, name, version] = model_->identity();
    const providers::Verdict verdict =
        model_->judge({{semantic::rule_text_of(result.a), semantic::rule_text_of(result.b)}}).at(0);
    const std::string model = provider + ':' + name;
    const std::string reason = fmt::format("{}: {}", model, verdict.reasoning);
    if (verdict.outcome == providers::Verdict::Outcome::unjudged) {
      end_without_evidence(result, result.incompatibility, "The model gave no verdict.", reason);
    } else if (verdict.outcome == providers::Verdict::Outcome::compatible) {
      result.confidence = verdict.confidence;
      end_compatible(result, reason);
    } else {
      return with_ruling(judge_.rule_on(model_candidate(a, b, model, verdict.confidence, reason)), a, result);
    }
    return result;
  }

  Classification with_ruling(const judge::Ruling& ruling, std::size_t a, Classification result) const {
    const std::optional<Finding> finding = policy::grade(ruling, {});
    if (ruling.outcome == Outcome::apart) {
      end_disjoint(result, ruling.why);
      return result;
    }
    if (ruling.finding.type == FindingType::scope_overlap || ruling.finding.type == FindingType::precedence_ambiguity) {
      const bool is_decided = !work_.target.empty() && ruling.finding.check == "rival_choices";
      if (!is_decided) {
        end_compatible(result, "Both can be met. " + ruling.finding.reason);
        return result;
      }
    }
    result.incompatibility = {Answer::yes, ruling.finding.reason};
    if (finding) result.confidence = finding->confidence;
    if (ruling.open_condition != nullptr && ruling.outcome != Outcome::excepted && !(finding && finding->blocking)) {
      end_without_evidence(result, result.applicability,
                           work_.task.empty() ? "The answer depends on the task, and none is given."
                                              : "The task does not say whether a condition holds.",
                           fmt::format(R"(They meet only under the condition "{}".)", ruling.open_condition->text));
    } else if (ruling.outcome == Outcome::doubtful) {
      end_without_evidence(result, result.incompatibility, ruling.why, ruling.finding.reason);
    } else if (ruling.outcome == Outcome::conflict && ruling.finding.pass == Pass::review &&
               !ruling.finding.is_outright) {
      end_without_evidence(result, result.incompatibility, "A reader suspects a conflict, but that is not certain.",
                           ruling.finding.reason);
    } else if (ruling.outcome == Outcome::conflict) {
      result.label = Label::unresolved_conflict;
      result.precedence = {Answer::no, why_unranked(result, ruling.finding.type)};
    } else {
      result.label = Label::valid_override;
      result.a_wins = contains(ruling.finding.a.members(), a);
      result.basis = ruling.basis;
      result.precedence = {Answer::yes,
                           fmt::format("The winner is {}: {}.", cite(result.a_wins ? result.a : result.b),
                                       ruling.outcome == Outcome::excepted ? "it says that it is an exception"
                                                                           : why_it_outranks(ruling.basis))};
    }
    return result;
  }

  static std::string why_unranked(const Classification& result, FindingType type) {
    if (type == FindingType::constitution_conflict) return "No rule may depart from the constitution.";
    if (!result.a.declared->controls.empty() || !result.b.declared->controls.empty())
      return "No precedence changes what a program enforces.";
    if (result.a.place.file == result.b.place.file)
      return "They are in one file, where order and wording rank nothing.";
    return "Neither is in a deeper file of the same kind, and no priority or declared precedence ranks them.";
  }

  const Corpus& corpus_;
  const std::vector<Finding>& findings_;
  const std::vector<review::Standing>& verdicts_;
  const Work& work_;
  judge::Judge judge_;
  providers::Judge* model_;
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
    if (operand->unloaded.empty() && (!operand->rules.empty() || judge::takes_in(rule.scope->globs, work.target)))
      continue;
    result.evidence = {Answer::yes, "Where the two stand is enough."};
    end_disjoint(result, operand->unloaded.empty()
                             ? fmt::format("The scope of {} is {}.", cite(rule), quoted_globs(rule.scope->globs))
                             : operand->unloaded);
    return result;
  }
  if (!a.rules.empty() && !b.rules.empty()) return std::nullopt;
  result.evidence = {Answer::no, fmt::format("rcg reads no rule in {}.", cite(a.rules.empty() ? result.a : result.b))};
  return result;
}

}  // namespace

Classification classify(const Corpus& corpus, const std::vector<Finding>& findings,
                        const std::vector<review::Standing>& verdicts, Operand a, Operand b, const Work& work,
                        const extract::Extractor& reader, providers::Judge* model) {
  if (std::tie(b.stand_in.place, b.stand_in.text) < std::tie(a.stand_in.place, a.stand_in.text)) std::swap(a, b);
  std::optional<Classification> gravest = without_comparing(corpus, a, b, work);
  if (!gravest) {
    PairClassifier classifier(corpus, findings, verdicts, work, reader, model);
    for (const std::size_t ours : a.rules) {
      for (const std::size_t theirs : b.rules) {
        Classification result = classifier.classify(ours, theirs);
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
