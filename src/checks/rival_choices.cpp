// Two rules take different options of one decision: "Use Jest" and "Test runner: Vitest".

#include "checks/choices.hpp"

namespace rcg::checks {

Candidates rival_choices(const Input& input) {
  Candidates found;
  for_each_rivalry(input, [&](const ClaimRef& a, const ClaimRef& b, Candidate candidate) {
    const auto& ours = a.get<Choice>();
    if (!ours.is_stated || !b.get<Choice>().is_stated) return;
    const bool is_laid_down = std::max(a->form, b->form) <= Form::description && !a->is_hedged && !b->is_hedged &&
                              ours.alongside.empty() && b.get<Choice>().alongside.empty();
    const bool is_only_listed = std::min(a->form, b->form) > Form::description;
    candidate.evidence =
        ours.rivalry == Choice::Rivalry::loose || (is_only_listed && ours.rivalry != Choice::Rivalry::sole)
            ? Evidence::partial
        : is_laid_down ? Evidence::outright
                       : Evidence::plain;
    candidate.overlap = ours.rivalry == Choice::Rivalry::sole && !ours.is_style && ours.kinds.empty()
                            ? Overlap::either_covers
                            : Overlap::same_case;
    // Where each says in so many words what it decides, a tool's rival is out of place for any job.
    if (!ours.is_style && ours.kinds.empty() && is_laid_down) candidate.overlap = Overlap::either_covers;
    const auto terms_of = [](const ClaimRef& ref, Role role) {
      const auto limit = std::ranges::find(ref->limits, role, &Phrase::role);
      return limit == ref->limits.end() ? std::vector<Term>() : limit->terms;
    };
    const bool have_own_jobs = has_limit(*a.claim, Role::purpose) && has_limit(*b.claim, Role::purpose) &&
                               ours.rivalry != Choice::Rivalry::sole &&
                               terms_of(a, Role::purpose) != terms_of(b, Role::purpose);
    if (have_own_jobs || terms_of(a, Role::condition) != terms_of(b, Role::condition))
      candidate.evidence = Evidence::partial;
    if (ours.is_style && is_for_data_files(*a.claim) != is_for_data_files(*b.claim)) {
      candidate.type = FindingType::scope_overlap;
      candidate.overlap = Overlap::either_covers;
    }
    found.push_back(std::move(candidate));
  });
  return found;
}

}  // namespace rcg::checks
