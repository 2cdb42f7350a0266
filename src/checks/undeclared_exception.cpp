// One rule carves a case out of a ban, and neither says so: "Never use `eval`" and "If a plugin is text, use `eval`".

#include "checks/acts.hpp"

namespace rcg::checks {

Candidates undeclared_exception(const Input& input) {
  Candidates found;
  const auto is_for_a_case = [](const ClaimRef& act) {
    return act->form == Form::order && act.statement().kind != StatementKind::table_row &&
           (act->modality == Modality::may || has_limit(*act.claim, Role::condition));
  };
  for_each_banned(input, is_for_a_case, [&](const ClaimRef& ban, const ClaimRef& act, const Match& match) {
    Candidate& candidate = found.emplace_back(candidate_of(
        ban, act, FindingType::exception_conflict,
        describe_ban(ban, match) + "; the other allows it in one case, and neither says that this is an exception."));
    const bool is_absolute =
        is_strict(ban->modality) && !ban.get<Act>().is_contrast && !has_limit(*ban.claim, Role::exception);
    candidate.evidence = is_absolute && match.kind >= Match::Kind::code && !ban->is_hedged && !act->is_hedged
                             ? Evidence::plain
                             : Evidence::partial;
    candidate.overlap = Overlap::a_covers_b;
  });
  return found;
}

}  // namespace rcg::checks
