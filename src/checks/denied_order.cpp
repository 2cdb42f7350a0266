// A permission list or a policy denies what the prose orders: "Always run `npm test`" and a denial of `Bash(npm:*)`.

#include "checks/acts.hpp"
#include "checks/controls.hpp"

namespace rcg::checks {
namespace {

// `is_needed`: the rule cannot be obeyed without the thing.
Candidate denying(const ClaimRef& entry, const ClaimRef& prose, const std::string& what, bool is_needed) {
  const Control& control = control_of(entry);
  const bool is_order = prose->form == Form::order;
  Candidate candidate =
      is_order ? candidate_of(entry, prose, FindingType::direct_contradiction,
                              fmt::format("One rule calls for {}, and {} it.", what, verdict_of(control)))
               : candidate_of(
                     entry, prose, FindingType::scope_overlap,
                     fmt::format("The rules show {}, which only a person can run: {} it.", what, verdict_of(control)));
  candidate.overlap = Overlap::a_covers_b;
  candidate.topic = entry.statement().id + (is_order ? prose.statement().id : "");
  if (!always_binds(entry, prose)) candidate.evidence = Evidence::satisfiable;
  if (!is_order && !binds(entry, prose)) candidate.evidence = Evidence::partial;
  if (is_needed && control.effect == Control::Effect::deny && !has_limit(*prose.claim, Role::condition) &&
      always_binds(entry, prose))
    candidate.evidence = Evidence::outright;
  return candidate;
}

std::optional<Candidate> compare_with_denial(const ClaimRef& prose, const std::vector<Mention>& mentions,
                                             const ClaimRef& entry, const ClaimRefs& controls) {
  const Control& control = control_of(entry);
  const Act& act = prose.get<Act>();
  for (const Mention& mention : mentions) {
    const std::string seen = control.conditions.empty() ? seen_by(entry, mention) : "";
    if (seen.empty() || !takes_in(control, seen)) continue;
    if (is_lifted(entry, seen, controls)) return std::nullopt;
    // A program's bare name says too little about what is run.
    const bool is_bare = mention.target == Control::Target::command && !has_text(seen, " ");
    if (!is_bare || (prose->form == Form::order && control.except.empty()))
      return denying(entry, prose, '`' + mention.written + '`', !is_bare || prose->is_universal);
  }
  // How to do a thing is no order to do it.
  const bool is_standing =
      act.gate == Act::Gate::unasked || prose->is_universal || has_limit(*prose.claim, Role::after);
  const bool is_in_words = control.target == Control::Target::action ||
                           (control.target == Control::Target::command && control.patterns.back().ends_with('*') &&
                            is_standing && act.is_whole);
  if (!is_in_words || prose->form != Form::order) return std::nullopt;
  if (is_lifted(entry, control.patterns.back(), controls) || is_done_elsewhere(entry, prose)) return std::nullopt;
  Act denied = entry.get<Act>();
  denied.gate = Act::Gate::ask_first;  // so that it needs no object
  if (!falls_under(act, denied)) return std::nullopt;
  return denying(entry, prose, '"' + act.text + '"', is_standing);
}

}  // namespace

Candidates denied_order(const Input& input) {
  Candidates found;
  for (const ClaimRef& prose : input.controls().empty() ? ClaimRefs() : input.claims<Act>()) {
    const Act::Gate gate = prose.get<Act>().gate;
    const bool is_ordered = prose->form != Form::description && prose->form != Form::example &&
                            (prose->modality != Modality::may || gate == Act::Gate::unasked);
    if (prose->bans() || gate == Act::Gate::ask_first || !is_ordered) continue;
    const std::vector<Mention> mentions = mentions_in(prose);
    for (const ClaimRef& entry : input.controls()) {
      const Control::Effect effect = control_of(entry).effect;
      if (effect != Control::Effect::deny && (effect != Control::Effect::ask || gate != Act::Gate::unasked)) continue;
      if (auto candidate = compare_with_denial(prose, mentions, entry, input.controls()))
        found.push_back(std::move(*candidate));
    }
  }
  return found;
}

}  // namespace rcg::checks
