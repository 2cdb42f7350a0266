// One file waives approval for everything while another guards something. Both can be obeyed, but nothing says which
// an agent should believe.

#include <fmt/format.h>

#include "detect/clash.hpp"
#include "detect/phrases.hpp"
#include "detect/reach.hpp"

namespace rcg::detect {

Clashes detect_blanket_permission(const Claims& claims) {
  Clashes clashes;
  for (const auto& waiver : claims) {
    if (waiver->gate != Clause::Gate::unasked || !waiver->universal || !is_about_anything(waiver)) continue;
    if (any_phrase(*waiver.clause,
                   [](const Phrase& phrase) { return is_limit(phrase.role) && has_essential(phrase); })) {
      continue;
    }
    for (const auto& guard : claims) {
      if (!guard.bans() || !guard->risky || guard->form != Clause::Form::directive || guard->contrast ||
          guard.file == waiver.file)
        continue;
      clashes.push_back({&guard, &waiver, FindingType::precedence_ambiguity, 0.7,
                         fmt::format("One rule guards an action ({}); the other clears the agent for every action, and "
                                     "nothing ranks the two files.",
                                     guard->own_verb),
                         guard.rule->id + waiver.file->path});
    }
  }
  return clashes;
}

}  // namespace rcg::detect
