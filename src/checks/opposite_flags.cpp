// One command is ordered with flags that undo each other: `git pull --rebase` and `git pull --no-rebase`.

#include "checks/acts.hpp"

namespace rcg::checks {

Candidates opposite_flags(const Input& input) {
  const auto flagged = [](const ClaimRef& ref) -> const Command* {
    for (const Command* run : commands_run(ref.get<Act>())) {
      if (!run->opposed.empty()) return run;
    }
    return nullptr;
  };
  ClaimRefs claims = input.claims<Act>();
  std::erase_if(
      claims, [&](const ClaimRef& ref) { return ref->bans() || ref->form != Form::order || flagged(ref) == nullptr; });
  const auto command_of = [&](const ClaimRef& ref) { return flagged(ref)->words[0] + ' ' + flagged(ref)->words[1]; };
  const auto opposed_of = [&](const ClaimRef& ref) { return flagged(ref)->opposed; };
  Candidates found;
  for_each_difference(claims, command_of, opposed_of, [&](const ClaimRef& a, const ClaimRef& b) {
    found.push_back(candidate_of(
        a, b, FindingType::implicit_contradiction,
        fmt::format("Their flags undo each other: `{}` against `{}`.", flagged(a)->text, flagged(b)->text)));
    found.back().evidence = Evidence::outright;
  });
  return found;
}

}  // namespace rcg::checks
