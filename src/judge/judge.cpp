#include "rcg/judge/judge.hpp"

#include <fmt/format.h>

#include <set>
#include <utility>

#include "judge/cases.hpp"
#include "judge/facets.hpp"
#include "judge/followed.hpp"
#include "rcg/glob/glob.hpp"
#include "rcg/model/names.hpp"
#include "rcg/support/paths.hpp"
#include "rcg/support/text.hpp"
#include "rcg/vocabulary/word_lists.hpp"

namespace rcg::judge {
namespace {

using Evidence = Candidate::Evidence;
using Outcome = Ruling::Outcome;
using Overlap = Candidate::Overlap;

bool is_enforced(const Statement& statement) { return !statement.declared->controls.empty(); }

// What may keep the two to different cases, or null.
const Phrase* reason_to_doubt(Overlap overlap, const Narrowing& a, const Narrowing& b) {
  switch (overlap) {
    case Overlap::same_case:
      if (a.limit != nullptr || b.limit != nullptr) return a.limit != nullptr ? a.limit : b.limit;
      return a.heading != nullptr ? b.heading : nullptr;
    case Overlap::a_covers_b:
      return a.limit != nullptr ? a.limit : b.heading != nullptr ? a.heading : nullptr;
    case Overlap::either_covers:
      return a.any() != nullptr ? b.any() : nullptr;
    default:
      return nullptr;
  }
}

// For two statements of one file. The steps of a task undo and qualify each other, and the items of a list that have
// labels or limits are each about their own case.
bool is_difference_meant(const Candidate& candidate, const RuleFile& file, const Case& a, const Case& b,
                         const Situation& situation) {
  // Only a rule under no subject of its own is sure to reach into the other's section.
  const auto has_a_subject = [](const Case& side) {
    return std::ranges::any_of(side.statement.context, [](const Phrase& above) {
      return above.role != Phrase::Role::title && above.is_telling();
    });
  };
  const bool is_about_acts =
      candidate.overlap == Overlap::a_covers_b && b.claim != nullptr && b.claim->form <= Claim::Form::description;
  const bool are_values_side_by_side = a.statement.section == b.statement.section && a.claim != nullptr &&
                                       a.claim->as<Act>() == nullptr && a.claim->as<Choice>() == nullptr;
  const bool are_same_words =
      a.claim != nullptr && b.claim != nullptr && a.claim->is_emphatic && b.claim->is_emphatic &&
      (a.statement.keys == b.statement.keys ||
       (b.claim->is_universal &&
        (a.claim->is_universal || (!candidate.is_in_words && a.statement.section == b.statement.section))));
  if ((is_about_acts || are_values_side_by_side) && has_a_subject(a) && has_a_subject(b) && !are_same_words)
    return true;
  if (a.statement.section != b.statement.section)
    return file.task && (candidate.overlap == Overlap::a_covers_b || candidate.claim_a == nullptr ||
                         candidate.claim_a->as<Quantity>() == nullptr);
  const bool are_steps_of_a_scale =
      candidate.evidence == Evidence::satisfiable && has_text(a.statement.text + b.statement.text, ":");
  if (candidate.evidence == Evidence::plain || are_steps_of_a_scale || a.statement.kind == StatementKind::table_row)
    return true;
  return !have_like_limits(
      a, b, candidate.overlap == Overlap::a_covers_b && !file.task ? Phrase::Role::label : Phrase::Role::subject,
      situation);
}

// Two guides for files of some kind are mostly for two libraries, and data files keep their own conventions.
bool may_have_own_answers(const Case& a, const Case& b) {
  if (a.claim == nullptr || b.claim == nullptr) return false;
  const auto name_of = [](const Case& side) {
    const std::string_view name = split(side.statement.place.file, '/').back();
    return name.substr(0, name.find('.'));
  };
  const auto is_a_guide = [](const Case& side) {
    return side.statement.scope->activation == Activation::glob && !side.statement.context.empty() &&
           side.statement.context.front().is_telling();
  };
  if (a.claim->as<Choice>() != nullptr) return is_a_guide(a) && is_a_guide(b) && name_of(a) != name_of(b);
  const auto is_auxiliary = [](const Facet& facet) {
    return vocabulary::is_listed(facet.value, "auxiliary languages");
  };
  return a.claim->as<Quantity>() != nullptr && !a.claim->as<Quantity>()->is_version &&
         std::ranges::any_of(a.facets, is_auxiliary) != std::ranges::any_of(b.facets, is_auxiliary);
}

bool runs_a_command(const Act& act) {
  return act.verb == "run" &&
         std::ranges::any_of(act.objects, [](const Phrase& thing) { return !thing.commands.empty(); });
}

// A file that is loaded on demand is often a general guide, so it takes a firm word or a line of code to count.
bool is_loosely_tied(const Candidate& candidate, const Case& a, const Case& b) {
  const auto is_on_demand = [](const Case& side) { return side.statement.scope->activation >= Activation::model; };
  if (!candidate.model.empty() || candidate.type == FindingType::precedence_ambiguity ||
      (!is_on_demand(a) && !is_on_demand(b)))
    return false;
  const auto is_firm = [](const Case& side) {
    if (side.claim == nullptr || side.claim->modality == Modality::may) return false;
    const Act* act = side.claim->as<Act>();
    return (side.claim->is_emphatic && is_strict(side.claim->modality)) ||
           (act != nullptr &&
            (side.claim->form >= Claim::Form::recipe || act->gate == Act::Gate::unasked || runs_a_command(*act)));
  };
  if (is_enforced(a.statement) || is_enforced(b.statement))
    return is_enforced(b.statement) && !is_enforced(a.statement) && a.claim != nullptr && !a.claim->limits.empty();
  if (is_on_demand(a) && is_on_demand(b) && candidate.evidence != Evidence::outright) return true;
  return !is_firm(a) || !is_firm(b);
}

// Whether `file` lies deeper on the chain that their authors meant. One agent's vendor may not rank by that.
bool is_written_to_override(const RuleFile& file, const RuleFile& other) {
  return std::ranges::any_of(file.loads, [&](const Load& ours) {
    return std::ranges::any_of(other.loads, [&](const Load& theirs) {
      return ours.agent.empty() && theirs.agent.empty() && !ours.seat.name.empty() &&
             ours.seat.name == theirs.seat.name && is_below(ours.seat.folder, theirs.seat.folder) &&
             ours.seat.folder != theirs.seat.folder;
    });
  });
}

// What passes for all agents together must not fail for one of them.
void spare_nested_override(const RuleFile& a, const RuleFile& b, Ruling& ruling) {
  Finding& finding = ruling.finding;
  if (finding.type == FindingType::constitution_conflict ||
      is_written_to_override(a, b) == is_written_to_override(b, a))
    return;
  ruling.never_blocks = true;
  finding.is_outright = false;
  finding.reason +=
      " The deeper file is an override, so this does not block; but this agent may follow either rule, so say in that "
      "file that it overrides the other.";
}

void doubt(Ruling& ruling, std::string why) {
  if (ruling.outcome != Outcome::conflict) return;
  ruling.outcome = Outcome::doubtful;
  ruling.why = std::move(why);
}

// The claims that lay something down; null alone if the statement has none.
std::vector<const Claim*> claims_of(const Statement& statement) {
  std::vector<const Claim*> claims;
  for (const Claim& claim : statement.claims) {
    if (claim.form != Claim::Form::example) claims.push_back(&claim);
  }
  if (claims.empty()) claims.push_back(nullptr);
  return claims;
}

}  // namespace

Judge::Judge(const Corpus& corpus, Situation situation)
    : corpus_(corpus), situation_(std::move(situation)), precedence_(corpus, situation_.target) {}

const std::optional<std::string>& Judge::witness_of(const Globs& a, const Globs& b) {
  const auto [entry, is_new] = witnesses_.try_emplace(std::minmax(a, b));
  if (is_new) entry->second = glob::witness(entry->first.first, entry->first.second);
  return entry->second;
}

// An agent counts if it has both statements before it for some one file.
std::vector<std::string> Judge::agents_of_both(std::size_t a, std::size_t b) {
  std::set<std::string> agents;
  const RuleFile& ours = file_of(a);
  const RuleFile& theirs = file_of(b);
  for (const Load& first : ours.loads) {
    for (const Load& second : theirs.loads) {
      const bool is_shared = first.agent == second.agent || (first.agent.empty() && ours.binds_all) ||
                             (second.agent.empty() && theirs.binds_all);
      const auto& agent = first.agent.empty() ? second.agent : first.agent;
      // Two products of one vendor may each load one of the files.
      const bool is_one_product = first.proviso.empty() || second.proviso.empty() || first.proviso == second.proviso;
      if (is_shared && is_one_product && !agent.empty() && first.reaches(corpus_.statements[a].place.line) &&
          second.reaches(corpus_.statements[b].place.line) && witness_of(first.scope.globs, second.scope.globs))
        agents.insert(agent);
    }
  }
  return {agents.begin(), agents.end()};
}

std::string Judge::why_not_loaded_together(std::size_t a, std::size_t b) {
  const std::string& our_mode = file_of(a).mode;
  const std::string& their_mode = file_of(b).mode;
  if (!our_mode.empty() && !their_mode.empty() && our_mode != their_mode && file_of(a).task == file_of(b).task)
    return "Their files are for different tasks or modes, and never load together.";
  for (const Statement* each : {&corpus_.statements[a], &corpus_.statements[b]}) {
    if (!situation_.target.empty() && !takes_in(each->scope->globs, situation_.target))
      return fmt::format("The scope of {} is `{}`, which leaves out `{}`.", each->place.file,
                         join(each->scope->globs, "`, `"), situation_.target);
  }
  return witness_of(corpus_.statements[a].scope->globs, corpus_.statements[b].scope->globs)
             ? ""
             : "No file is in the scope of both.";
}

std::string Judge::why_apart(std::size_t a, std::size_t b) {
  std::string why = why_not_loaded_together(a, b);
  if (!why.empty()) return why;
  for (const Claim* ours : claims_of(corpus_.statements[a])) {
    for (const Claim* theirs : claims_of(corpus_.statements[b])) {
      why = why_exclusive(case_of(a, ours), case_of(b, theirs), situation_);
      if (why.empty()) return why;
    }
  }
  return why;
}

Case Judge::case_of(std::size_t index, const Claim* claim) {
  const Statement& statement = corpus_.statements[index];
  const auto [entry, is_new] = file_facets_.try_emplace({&file_of(index), statement.scope->globs});
  if (is_new) entry->second = facets_of_file(file_of(index), *statement.scope);
  return {statement, claim, entry->second};
}

const Phrase* Judge::limit_against(std::size_t statement) const {
  const Phrase* against = nullptr;
  for (const Claim* claim : claims_of(corpus_.statements[statement])) {
    const auto limits = limits_of(corpus_.statements[statement], claim);
    const auto found = std::ranges::find_if(
        limits, [&](const Phrase* limit) { return fit_of(*limit, claim, situation_) == Fit::excluded; });
    if (found == limits.end()) return nullptr;
    against = *found;
  }
  return against;
}

std::vector<std::string> Judge::open_conditions(std::size_t statement) const {
  std::vector<std::string> conditions;
  const Claim* claim = claims_of(corpus_.statements[statement]).front();
  for (const Phrase* limit : limits_of(corpus_.statements[statement], claim)) {
    if (fit_of(*limit, claim, situation_) == Fit::open) conditions.push_back(limit->text);
  }
  return conditions;
}

std::optional<Precedence::Rank> Judge::rank(std::size_t a, std::size_t b) const {
  if (file_of(a).constitution != file_of(b).constitution)
    return Precedence::Rank{file_of(a).constitution, Supersedes::Basis::constitution};
  return is_enforced(corpus_.statements[a]) || is_enforced(corpus_.statements[b]) ? std::nullopt
                                                                                  : precedence_.rank(a, b);
}

// A skill, a command or a subagent is loaded for one job, and is often written for any project.
void Judge::weigh_tasks(const Candidate& candidate, Ruling& ruling) const {
  const RuleFile& ours = file_of(candidate.a.statement);
  const RuleFile& theirs = file_of(candidate.b.statement);
  const bool is_on_demand = std::min(ours.scope.activation, theirs.scope.activation) >= Activation::model;
  if (is_on_demand || (ours.task && theirs.task)) ruling.finding.is_outright = false;
  if (ours.task == theirs.task) return;
  const Claim* of_task = ours.task ? candidate.claim_a : candidate.claim_b;
  const Claim* standing = ours.task ? candidate.claim_b : candidate.claim_a;
  if (of_task == nullptr || standing == nullptr) {
    ruling.finding.is_outright &= !candidate.model.empty();
    return;
  }
  const Act* act = of_task->as<Act>();
  const bool holds_back = of_task->bans() || (act != nullptr && act->gate == Act::Gate::ask_first);
  // A command that must always be run is one that no task can do without.
  const auto is_command = [](const Phrase& thing) { return !thing.commands.empty(); };
  const bool is_indispensable =
      standing->is_universal && act != nullptr && std::ranges::any_of(act->objects, is_command);
  if (holds_back && !is_indispensable) doubt(ruling, "A task may hold back more than the standing rules do.");
  const bool is_one_of_a_menu = std::ranges::any_of(
      of_task->limits, [](const Phrase& limit) { return limit.role == Phrase::Role::label && !limit.facets.empty(); });
  if (is_one_of_a_menu ||
      (of_task->as<Choice>() != nullptr && of_task->form != Claim::Form::order && of_task->form != Claim::Form::recipe))
    doubt(ruling, "A task may be written for any project.");
  // A task is no stale copy of another agent's standing rules.
  ruling.finding.is_outright &= act != nullptr && of_task->form == Claim::Form::order && !ruling.finding.drift;
}

Finding Judge::finding_of(const Candidate& candidate, Pass pass) {
  const std::size_t a = candidate.a.statement;
  const std::size_t b = candidate.b.statement;
  Finding finding{
      .type = candidate.type,
      .pass = pass,
      .agents = agents_of_both(a, b),
      .a = candidate.a,
      .b = candidate.b,
      .witness = witness_of(corpus_.statements[a].scope->globs, corpus_.statements[b].scope->globs).value_or(""),
      .reason = candidate.reason,
      .check = candidate.check,
      .model = candidate.model};
  finding.drift =
      finding.agents.empty() && &file_of(a) != &file_of(b) && !file_of(a).binds_all && !file_of(b).binds_all;
  return finding;
}

// A reader has weighed headings, conditions and exceptions better than the claims can. It is held to scope and rank.
Ruling Judge::rule_on_verdict(const Candidate& candidate) {
  const std::size_t a = candidate.a.statement;
  const std::size_t b = candidate.b.statement;
  const RuleFile& ours = file_of(a);
  const RuleFile& theirs = file_of(b);
  const auto& witness = witness_of(corpus_.statements[a].scope->globs, corpus_.statements[b].scope->globs);
  // One job may call on two skills, so what they say of one thing is worth a look. It is no reason to stop a commit.
  const bool are_two_tasks = ours.task && theirs.task && ours.mode != theirs.mode && witness;
  Ruling ruling{.why = are_two_tasks ? "" : why_not_loaded_together(a, b)};
  if (!ruling.why.empty()) return ruling;
  ruling.outcome = Outcome::conflict;
  ruling.finding = finding_of(candidate, Pass::review);
  ruling.finding.is_outright = candidate.evidence == Evidence::outright && !are_two_tasks;
  ruling.finding.is_due = candidate.is_due;
  if (!std::max(ours.doubt, theirs.doubt).empty() && !witness_of(ours.other_globs, theirs.other_globs))
    ruling.never_blocks = true;
  if (!rank(a, b) || !settle_by_rank(candidate, false, ruling)) spare_nested_override(ours, theirs, ruling);
  return ruling;
}

Ruling Judge::rule_on(const Candidate& candidate) {
  if (candidate.is_from_reader()) return rule_on_verdict(candidate);
  const std::size_t a = candidate.a.statement;
  const std::size_t b = candidate.b.statement;
  const RuleFile& ours = file_of(a);
  const RuleFile& theirs = file_of(b);
  Ruling ruling{.why = candidate.model.empty() ? why_not_loaded_together(a, b) : why_apart(a, b),
                .topic = candidate.topic};
  if (!ruling.why.empty()) return ruling;
  const Case case_a = case_of(a, candidate.claim_a);
  const Case case_b = case_of(b, candidate.claim_b);
  if (candidate.type != FindingType::precedence_ambiguity || candidate.claim_a != nullptr)
    ruling.why = why_exclusive(case_a, case_b, situation_);
  if (!ruling.why.empty()) return ruling;

  ruling.outcome = Outcome::conflict;
  Finding& finding = ruling.finding;
  finding = finding_of(candidate, candidate.model.empty() ? Pass::syntactic : Pass::semantic);
  finding.confidence = candidate.confidence;

  Narrowing narrowing_a = narrowing_of(case_a, case_b, situation_);
  Narrowing narrowing_b = narrowing_of(case_b, case_a, situation_);
  for (Narrowing* narrowing : {&narrowing_a, &narrowing_b}) {
    if (candidate.is_in_words && narrowing->heading == nullptr) narrowing->heading = narrowing->topic;
  }
  ruling.open_condition = narrowing_a.condition != nullptr ? narrowing_a.condition : narrowing_b.condition;
  if (settle_by_rank(candidate, narrowing_a.limit != nullptr && narrowing_b.limit != nullptr, ruling)) return ruling;

  const Overlap overlap = candidate.overlap;
  if (&ours == &theirs && overlap != Overlap::settled &&
      is_difference_meant(candidate, ours, case_a, case_b, situation_))
    doubt(ruling, "Their author had both in view, and what differs around them may be meant.");
  if (const Phrase* limit = reason_to_doubt(overlap, narrowing_a, narrowing_b))
    doubt(ruling, fmt::format(R"("{}" may keep them to different cases.)", limit->text));
  if (candidate.evidence == Evidence::partial) doubt(ruling, "They may be about different things.");

  const bool is_narrower =
      overlap == Overlap::either_covers
          ? narrowing_a.limit != nullptr || narrowing_b.limit != nullptr
          : candidate.is_in_words && narrowing_a.heading != nullptr && narrowing_b.limit != nullptr;
  ruling.finding.is_outright = candidate.evidence == Evidence::outright && !is_narrower;
  ruling.can_both_be_met = candidate.evidence == Evidence::satisfiable;
  weigh_tasks(candidate, ruling);
  if (may_have_own_answers(case_a, case_b)) doubt(ruling, "Each library or language may have its own answer.");
  if (is_loosely_tied(candidate, case_a, case_b))
    doubt(ruling, "What is loaded on demand may be written for another case.");
  if ((ours.followed || theirs.followed) && candidate.model.empty()) {
    if (!counts_though_followed(candidate, ours, theirs))
      doubt(ruling, "A document that a rule points to may only describe, or be about another case.");
    finding.is_outright &= are_both_universal(candidate);
  }
  if (!is_enforced(case_a.statement) && !is_enforced(case_b.statement)) spare_nested_override(ours, theirs, ruling);
  // The two may meet only on a guess about what an agent does.
  if (const std::string& guess = std::max(ours.doubt, theirs.doubt);
      !guess.empty() && !witness_of(ours.other_globs, theirs.other_globs)) {
    ruling.never_blocks = true;
    if (std::exchange(finding.is_outright, false))
      finding.reason += fmt::format(" It does not block, because it is unconfirmed {}.", guess);
  }
  return ruling;
}

std::vector<Ruling> Judge::rule_on_all(const std::vector<Candidate>& candidates) {
  std::vector<Ruling> rulings;
  std::set<std::pair<std::size_t, Globs>> overrides;  // the winner, and the loser's scope
  const auto scope_of = [&](const Side& side) -> const Globs& {
    return corpus_.statements[side.statement].scope->globs;
  };
  for (const Candidate& candidate : candidates) {
    Ruling ruling = rule_on(candidate);
    const Finding& finding = ruling.finding;
    if (ruling.outcome == Outcome::overridden && scope_of(finding.a) != scope_of(finding.b))
      overrides.emplace(finding.a.statement, scope_of(finding.b));
    for (const auto& [deeper, other] : {std::pair(&finding.a, &finding.b), std::pair(&finding.b, &finding.a)}) {
      if (ruling.outcome == Outcome::conflict && ruling.never_blocks &&
          is_written_to_override(file_of(deeper->statement), file_of(other->statement)))
        overrides.emplace(deeper->statement, scope_of(*other));
    }
    if (ruling.outcome != Outcome::apart) rulings.push_back(std::move(ruling));
  }
  // A rule that validly overrides a wider one was written to differ, from another agent's like rule as well.
  for (Ruling& ruling : rulings) {
    const Finding& finding = ruling.finding;
    const RuleFile& ours = file_of(finding.a.statement);
    const RuleFile& theirs = file_of(finding.b.statement);
    const bool is_the_override =
        ruling.never_blocks && (is_written_to_override(ours, theirs) || is_written_to_override(theirs, ours));
    if (finding.type != FindingType::constitution_conflict && !is_the_override &&
        (overrides.contains({finding.a.statement, scope_of(finding.b)}) ||
         overrides.contains({finding.b.statement, scope_of(finding.a)})))
      doubt(ruling, "The narrower rule overrides another file on this point.");
  }
  return rulings;
}

bool Judge::can_conflict(std::size_t a, std::size_t b) {
  const Statement& ours = corpus_.statements[a];
  const Statement& theirs = corpus_.statements[b];
  if (ours.id == theirs.id || is_enforced(ours) || is_enforced(theirs)) return false;
  return rule_on(model_candidate(a, b, "any", 1, "")).outcome >= Outcome::overridden;
}

bool Judge::settle_by_rank(const Candidate& candidate, bool has_own_cases, Ruling& ruling) const {
  Finding& finding = ruling.finding;
  const auto ranked = rank(candidate.a.statement, candidate.b.statement);
  if (ranked && ranked->basis == Supersedes::Basis::constitution) {
    if (finding.type != FindingType::scope_overlap) finding.type = FindingType::constitution_conflict;
    return false;
  }
  const auto is_exception = [&](const Side& side) {
    return std::ranges::any_of(corpus_.statements[side.statement].claims, &Claim::is_exception);
  };
  if (!ranked && is_exception(candidate.a) == is_exception(candidate.b)) return false;
  if (ranked ? !ranked->first_wins : is_exception(candidate.b)) std::swap(finding.a, finding.b);
  ruling.outcome = ranked ? Outcome::overridden : Outcome::excepted;
  ruling.basis = ranked ? ranked->basis : Supersedes::Basis::declared;
  if (candidate.type == FindingType::precedence_ambiguity) {
    ruling.outcome = Outcome::apart;
    ruling.why = "Something ranks them.";
  } else if (has_own_cases || (candidate.evidence == Evidence::partial && ranked)) {
    ruling.outcome = Outcome::doubtful;
    ruling.why = "They may be about different things.";
  } else {
    finding.type = FindingType::valid_override;
    ruling.why = fmt::format("The first rule wins: {}.",
                             ranked ? why_it_outranks(ranked->basis) : "it says that it is an exception");
  }
  return true;
}

std::vector<Candidate> Judge::precedence_candidates(bool is_strict) const {
  std::vector<Candidate> candidates;
  const auto add = [&](std::size_t a, std::size_t b, std::string check, std::string reason) {
    candidates.push_back({.a = {a},
                          .b = {b},
                          .type = FindingType::precedence_ambiguity,
                          .overlap = Overlap::settled,
                          .reason = std::move(reason),
                          .check = std::move(check)});
  };
  for (const auto& [a, b] : precedence_.cycles())
    add(a, b, "precedence_cycle", "Declared precedence runs in a circle through these two, so it ranks neither.");
  std::map<std::string_view, std::vector<std::size_t>> by_action;
  for (const std::size_t rule : is_strict ? corpus_.rules() : std::vector<std::size_t>()) {
    if (!is_enforced(corpus_.statements[rule])) by_action[corpus_.statements[rule].action_class].push_back(rule);
  }
  for (const auto& [action, rules] : by_action) {
    for (auto a = rules.begin(); a != rules.end(); ++a) {
      for (auto b = a + 1; b != rules.end(); ++b) {
        if (&file_of(*a) == &file_of(*b) || corpus_.statements[*a].id == corpus_.statements[*b].id || rank(*a, *b))
          continue;
        add(*a, *b, "strict_precedence",
            fmt::format("Both rules govern one class of action ({}), and nothing ranks them.", action));
      }
    }
  }
  return candidates;
}

}  // namespace rcg::judge
