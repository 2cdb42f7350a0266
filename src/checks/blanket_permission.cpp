// One file waives approval for everything while another guards something. Both can be obeyed, but nothing says which an
// agent should believe: "All permissions are granted" and "Never edit `schema.sql`".

#include "checks/acts.hpp"

namespace rcg::checks {

Candidates blanket_permission(const Input& input) {
  Candidates found;
  const ClaimRefs acts = input.claims<Act>();
  for (const ClaimRef& waiver : acts) {
    const Act& waived = waiver.get<Act>();
    if (waived.gate != Act::Gate::unasked || !waived.text.empty() || !waiver->is_universal || waiver.file().task)
      continue;
    for (const ClaimRef& guard : acts) {
      const Act& guarded = guard.get<Act>();
      if (guard->modality != Modality::must_not || !guarded.is_risky || guarded.is_contrast ||
          &guard.file() == &waiver.file() || !is_worth_comparing(*guard.at, *waiver.at))
        continue;
      Candidate& candidate = found.emplace_back(candidate_of(
          waiver, guard, FindingType::precedence_ambiguity,
          fmt::format(
              "One rule clears the agent for every action; the other guards one ({}), and nothing ranks the two files.",
              guarded.own_verb)));
      candidate.overlap = Overlap::a_covers_b;
      candidate.topic = guard.file().path + '\n' + waiver.file().path;
    }
  }
  return found;
}

}  // namespace rcg::checks
