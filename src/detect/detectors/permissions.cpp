// A permission list or a policy allows what the prose rules out, or denies what the prose orders.

#include <fmt/format.h>

#include "detect/controls.hpp"
#include "detect/mentions.hpp"
#include "detect/phrases.hpp"
#include "detect/reach.hpp"
#include "rcg/support/text.hpp"
#include "rcg/vocabulary/tables.hpp"

namespace rcg::detect {
namespace {

using Target = Control::Target;

// The mention as the control would see it, if they are of one kind.
std::optional<std::string> seen_by(const Claim& claim, const Mention& mention) {
  const auto& control = control_of(claim);
  if (control.target != mention.target) return std::nullopt;
  if (mention.is_guess && (control.patterns.front() == "*" || control.patterns.front() == "*/*")) return std::nullopt;
  const auto home = mention.target == Target::read || mention.target == Target::write ? home_of(claim) : "";
  return mention.pattern.substr(mention.pattern.starts_with(home) ? home.size() : 0);
}

bool is_instance_of(const Command& run, const Command& banned) {
  return run.words.size() >= banned.words.size() &&
         std::equal(banned.words.begin(), banned.words.end(), run.words.begin()) &&
         std::ranges::all_of(banned.flags, [&](const std::string& flag) { return contains(run.flags, flag); }) &&
         (!banned.text.starts_with("sudo ") || run.text.starts_with("sudo "));
}

// Whether all that the control allows is what the mention names.
bool lies_within(const Claim& claim, const Claim& prose, const std::string& seen) {
  const auto& control = control_of(claim);
  if (control.target != Target::command || prose->commands.empty()) {
    const Control named{.target = control.target, .patterns = {seen, seen + "/**", seen + " *"}};
    return std::ranges::all_of(control.patterns, [&](const std::string& pattern) {
      return takes_in(named, pattern) || pattern.starts_with(seen + "(");
    });
  }
  return std::ranges::any_of(prose->commands, [&](const Command& banned) {
    return banned.text == seen && std::ranges::any_of(claim->commands, [&](const Command& run) {
             return is_instance_of(run, banned) && (is_plain_verb(prose->verb) || prose->verb == claim->verb);
           });
  });
}

// Whether the rule holds everywhere and at all times.
bool is_unlimited(const Claim& prose) {
  return Groups(*prose.clause).others.empty() && !has_role(*prose.clause, Role::exception) &&
         prose.rule->scope.activation == Activation::always;
}

// Whether both speak of one act, where at least one of them does so in words.
bool is_same_act(const Claim& restriction, const Claim& action) {
  if (is_plain_verb(restriction->verb) || is_plain_verb(action->verb)) return false;
  // To "change it" or to "write code" is no particular command.
  const bool has_object = any_phrase(
      *restriction.clause, [](const Phrase& phrase) { return phrase.role == Role::object && has_essential(phrase); });
  if (!has_object && (restriction->verb == "modify" || is_adding_verb(restriction->verb))) return false;
  const auto reached = reach(restriction, action);
  return reached.core >= 0.85 && reached.limits == 1;
}

// Whether the control is for particular operands, as `rm *.tmp` is and `git push *` is not. Its author has looked at
// that case.
bool is_for_particular_operands(const Claim& control, const Claim& prose) {
  static const auto table = vocabulary::table("commands");
  return std::ranges::any_of(control->commands, [&](const Command& run) {
    const auto is_as_named = [&](const Command& named) { return named.words == run.words; };
    const auto is_known_act = [&](const auto& row) { return contains(row.items, join(run.words, " ")); };
    return std::ranges::none_of(prose->commands, is_as_named) &&
           std::ranges::none_of(table["actions"].rows, is_known_act);
  });
}

class PermissionJudge {
 public:
  PermissionJudge(const Claims& controls, const Claim& prose)
      : controls_(controls),
        prose_(prose),
        mentions_(mentions_in(prose)),
        contains_command_(!prose->commands.empty() ||
                          std::ranges::count(mentions_, Target::command, &Mention::target) > 0) {}

  std::optional<Clash> judge(const Claim& control) const {
    const auto effect = control_of(control).effect;
    const bool restricts = prose_.bans() || prose_->gate == Clause::Gate::ask_first;
    const bool is_stopped = effect == Control::Effect::deny || prose_->gate == Clause::Gate::unasked;
    auto clash = effect <= Control::Effect::allow
                     ? (restricts ? judge_allowing(control) : std::nullopt)
                     : (prose_.demands() && is_stopped ? judge_denying(control) : std::nullopt);
    if (!clash) return std::nullopt;
    // A list binds its own agent only, and a file that is loaded on request may be for a session with other settings.
    const auto& agents = control.file->agents;
    const bool binds = agents.empty() || prose_.file->agents.empty() ||
                       std::ranges::find_first_of(agents, prose_.file->agents) != agents.end();
    if (!binds && clash->type == FindingType::scope_overlap) return std::nullopt;
    // A list in a subfolder holds only for an agent that is started there.
    const bool is_elsewhere = !agents.empty() && !prose_.file->path.starts_with(home_of(control));
    clash->satisfiable |=
        !binds || is_elsewhere || !control_of(control).certain || prose_.rule->scope.activation >= Activation::model;
    return clash;
  }

 private:
  bool is_in_words(const Claim& control) const {
    const auto target = control_of(control).target;
    return target == Target::action || (target == Target::command && !contains_command_);
  }

  std::optional<Clash> judge_allowing(const Claim& claim) const {
    const auto& control = control_of(claim);
    const bool gates = !prose_.bans();
    // A task that holds back does so whatever it is allowed, and what is merely available can still be asked about.
    if (prose_.file->task || prose_->waived || prose_->form != Clause::Form::directive ||
        (gates && control.effect == Control::Effect::permit &&
         (control.target != Target::action || has_role(*claim.clause, Role::condition))))
      return std::nullopt;
    if (is_in_words(claim)) {
      if (!is_same_act(prose_, claim) || is_overruled(claim, control.patterns.front(), controls_)) return std::nullopt;
      const auto what =
          control.target == Target::command ? "`" + control.patterns.front() + "`" : "\"" + claim.rule->action + "\"";
      return allowing(claim, what,
                      !control.incidental && !has_role(*claim.clause, Role::condition) &&
                          !has_role(*prose_.clause, Role::exception) &&
                          prose_.rule->scope.activation == Activation::always);
    }
    for (const auto& mention : mentions_) {
      const auto seen = control.incidental ? std::nullopt : seen_by(claim, mention);
      if (!seen) continue;
      const bool within = lies_within(claim, prose_, *seen);
      // "Never upgrade `yarn`" is not about running it.
      const bool is_run = is_plain_verb(prose_->verb) || has_text(*seen, " ");
      const bool is_wider = control.target == Target::command && is_run && takes_in(control, *seen);
      if ((!within && !is_wider) || is_overruled(claim, within ? control.patterns.front() : *seen, controls_)) continue;
      return allowing(claim, "`" + mention.written + "`", within && is_unlimited(prose_) && control.conditions.empty());
    }
    return std::nullopt;
  }

  // `squarely`: the control allows just what the rule is against, and not more, nor only in some case.
  std::optional<Clash> allowing(const Claim& claim, const std::string& what, bool squarely) const {
    const auto& control = control_of(claim);
    const auto* stance = !prose_.bans()                ? "wants approval before"
                         : is_strict(prose_->modality) ? "forbids"
                                                       : "advises against";
    const bool is_firm = !prose_.bans() || (is_strict(prose_->modality) && !prose_->contrast);
    if (!squarely && !is_firm) return std::nullopt;
    if (!squarely) {
      return Clash{
          &prose_,
          &claim,
          FindingType::scope_overlap,
          0.8,
          fmt::format(
              "One rule {} {} in at least one case; {} it along with more, so only the prose holds the agent back.",
              stance, what, verdict_of(control)),
          "wide" + claim.rule->id};
    }
    // An agent can leave a permission unused. It stops a commit only where that is all that prevents damage.
    const bool is_grave = claim->risky && control.effect == Control::Effect::allow && is_firm &&
                          !is_for_particular_operands(claim, prose_);
    return Clash{&prose_,
                 &claim,
                 FindingType::direct_contradiction,
                 is_grave ? 0.92 : 0.8,
                 fmt::format("One rule {} {}, and {} it.", stance, what, verdict_of(control)),
                 "allow" + prose_.rule->id + claim.file->path};
  }

  std::optional<Clash> judge_denying(const Claim& claim) const {
    const auto& control = control_of(claim);
    // What a person or a program runs is no business of the agent's list.
    const bool by_another = any_phrase(
        *prose_.clause, [](const Phrase& phrase) { return phrase.role == Role::subject && has_essential(phrase); });
    if (by_another || prose_->rejecting || (prose_->modality == Modality::may && prose_->gate == Clause::Gate::none))
      return std::nullopt;
    if (is_in_words(claim)) {
      const bool is_whole = control.target == Target::action || control.patterns.back().ends_with('*');
      // How to do a thing is no order to do it.
      const bool standing =
          prose_->gate == Clause::Gate::unasked || has_role(*prose_.clause, Role::after) || prose_->universal;
      if (!is_whole || prose_->form != Clause::Form::directive || (!standing && control.target != Target::action))
        return std::nullopt;
      if (!is_same_act(claim, prose_)) return std::nullopt;
      return denying(claim, "\"" + prose_.rule->action + "\"",
                     standing && !has_role(*prose_.clause, Role::means) && !has_role(*prose_.clause, Role::before));
    }
    for (const auto& mention : mentions_) {
      const auto seen = control.incidental || !control.conditions.empty() ? std::nullopt : seen_by(claim, mention);
      if (!seen || !takes_in(control, *seen)) continue;
      // A program's bare name says too little about what is run.
      const bool is_bare = mention.target == Target::command && !has_text(*seen, " ");
      if (is_bare && (prose_->form != Clause::Form::directive || !control.except.empty())) continue;
      return denying(claim, "`" + mention.written + "`", !is_bare || prose_->universal);
    }
    return std::nullopt;
  }

  // `plainly`: the rule cannot be obeyed without the thing.
  Clash denying(const Claim& claim, const std::string& what, bool plainly) const {
    const auto& control = control_of(claim);
    const auto topic = "deny" + claim.rule->id + (prose_->form == Clause::Form::directive ? prose_.rule->id : "");
    if (prose_->form != Clause::Form::directive) {
      return {&claim,
              &prose_,
              FindingType::scope_overlap,
              0.8,
              fmt::format("The rules show {}, which only a person can run: {} it.", what, verdict_of(control)),
              topic};
    }
    const bool is_sure =
        plainly && control.effect == Control::Effect::deny && !has_role(*prose_.clause, Role::condition);
    return {&claim,
            &prose_,
            FindingType::direct_contradiction,
            is_sure ? 0.92 : 0.78,
            fmt::format("One rule calls for {}, and {} it.", what, verdict_of(control)),
            topic};
  }

  const Claims& controls_;
  const Claim& prose_;
  std::vector<Mention> mentions_;
  bool contains_command_;
};

}  // namespace

Clashes detect_controls_against_prose(const Claims& controls, const Claims& prose) {
  Clashes clashes;
  if (controls.empty()) return clashes;
  for (const auto& claim : prose) {
    const PermissionJudge judge(controls, claim);
    for (const auto& control : controls) {
      if (auto clash = judge.judge(control)) clashes.push_back(std::move(*clash));
    }
  }
  return clashes;
}

}  // namespace rcg::detect
