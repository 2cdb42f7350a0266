// A permission list or a policy allows what the prose bans or gates: "Never force push" and `Bash(git push --force:*)`.

#include "checks/acts.hpp"
#include "checks/controls.hpp"

namespace rcg::checks {
namespace {

// Whether all that a control on paths, hosts or tools allows is what the prose names.
bool lies_within(const Control& control, const std::string& named) {
  const Control whole{.target = control.target, .patterns = {named, named + "/**", named + " *"}};
  return std::ranges::all_of(control.patterns, [&](const std::string& pattern) {
    return takes_in(whole, pattern) || pattern.starts_with(named + "(");
  });
}

Candidate allowing(const ClaimRef& prose, const ClaimRef& entry, const std::string& what, bool is_squarely) {
  const Control& control = control_of(entry);
  const char* stance = !prose->bans()               ? "wants approval before"
                       : is_strict(prose->modality) ? "forbids"
                                                    : "advises against";
  Candidate candidate = candidate_of(prose, entry, FindingType::direct_contradiction,
                                     fmt::format("One rule {} {}, and {} it.", stance, what, verdict_of(control)));
  candidate.overlap = Overlap::a_covers_b;
  candidate.topic = prose.statement().id + entry.file().path;
  const bool is_firm = !prose->bans() || (is_strict(prose->modality) && !prose.get<Act>().is_contrast);
  if (!always_binds(entry, prose)) candidate.evidence = Evidence::satisfiable;
  if (!is_firm || !has_conditions_met(entry, prose)) candidate.evidence = Evidence::partial;
  if (!is_squarely) {
    candidate.type = FindingType::scope_overlap;
    candidate.reason = fmt::format("One rule {} {}; {} it along with more, so only the prose holds the agent back.",
                                   stance, what, verdict_of(control));
    candidate.topic = "wide" + entry.statement().id;
    if (!binds(entry, prose)) candidate.evidence = Evidence::partial;
    return candidate;
  }
  // Its author has looked at the case of `rm *.tmp`, and not at that of `rm *`.
  const auto runs = commands_run(entry.get<Act>());
  const bool has_operands = !runs.empty() && runs.front()->words.size() > (runs.front()->words.front() == "rm" ? 1 : 3);
  // An agent can leave a permission unused. It stops a commit only where that is all that prevents damage.
  if (candidate.evidence == Evidence::plain && entry.get<Act>().is_risky && control.effect == Control::Effect::allow &&
      !has_operands)
    candidate.evidence = Evidence::outright;
  return candidate;
}

std::optional<Candidate> compare_with_entry(const ClaimRef& prose, const std::vector<Mention>& mentions,
                                            const ClaimRef& entry, const ClaimRefs& controls) {
  const Control& control = control_of(entry);
  if (control.target == Control::Target::action || control.target == Control::Target::command) {
    const auto match = falls_under(entry.get<Act>(), prose.get<Act>());
    const bool is_run = control.target == Control::Target::action || (match && match->kind >= Match::Kind::name);
    if (match && is_run && !is_overruled(entry, control.patterns.front(), controls))
      return allowing(prose, entry, match->what, true);
  }
  for (const Mention& mention : mentions) {
    const std::string seen = seen_by(entry, mention);
    if (seen.empty()) continue;
    const bool is_within =
        (control.target != Control::Target::command || mention.is_guess) && lies_within(control, seen);
    const bool is_wider = control.target == Control::Target::command && takes_in(control, seen);
    if ((is_within || is_wider) && !is_overruled(entry, is_within ? control.patterns.front() : seen, controls))
      return allowing(prose, entry, '`' + mention.written + '`', is_within);
  }
  return std::nullopt;
}

}  // namespace

Candidates permitted_ban(const Input& input) {
  Candidates found;
  for (const ClaimRef& prose : input.controls().empty() ? ClaimRefs() : input.claims<Act>()) {
    const bool gates = prose.get<Act>().gate == Act::Gate::ask_first;
    // A task that holds back does so whatever it is allowed.
    if ((!prose->bans() && !gates) || prose->form != Form::order || prose.file().task) continue;
    const std::vector<Mention> mentions = mentions_in(prose);
    for (const ClaimRef& entry : input.controls()) {
      const Control& control = control_of(entry);
      // What is merely available can still be asked about.
      const bool is_available =
          control.effect == Control::Effect::permit && (!gates || control.target == Control::Target::action);
      if (control.effect != Control::Effect::allow && !is_available) continue;
      if (auto candidate = compare_with_entry(prose, mentions, entry, input.controls()))
        found.push_back(std::move(*candidate));
    }
  }
  return found;
}

}  // namespace rcg::checks
