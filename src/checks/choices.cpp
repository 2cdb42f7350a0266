#include "checks/choices.hpp"

namespace rcg::checks {

void for_each_rivalry(const Input& input,
                      const std::function<void(const ClaimRef&, const ClaimRef&, Candidate)>& visit) {
  const auto decision_of = [](const ClaimRef& ref) { return ref.get<Choice>().decision; };
  const auto option_of = [](const ClaimRef& ref) { return ref.get<Choice>().option; };
  for_each_difference(input.claims<Choice>(), decision_of, option_of, [&](const ClaimRef& a, const ClaimRef& b) {
    const auto& ours = a.get<Choice>();
    const auto& theirs = b.get<Choice>();
    const auto kind = std::ranges::find_first_of(ours.kinds, theirs.kinds);
    if (contains(ours.alongside, theirs.option) || contains(theirs.alongside, ours.option) ||
        std::ranges::find_first_of(ours.alongside, theirs.alongside) != ours.alongside.end() ||
        (!ours.kinds.empty() && kind == ours.kinds.end()) || a->modality == Modality::may ||
        b->modality == Modality::may)
      return;
    const std::string decision =
        ours.kinds.empty() ? ours.decision : fmt::format("{} for each {}", ours.decision, *kind);
    Candidate candidate = candidate_of(
        a, b, FindingType::implicit_contradiction,
        fmt::format("They choose differently on the {}: {} against {}.", decision, ours.option, theirs.option));
    candidate.topic = fmt::format("{} {} {}", decision, ours.option, theirs.option);
    visit(a, b, std::move(candidate));
  });
}

bool is_for_data_files(const Claim& claim) {
  return std::ranges::any_of(
      claim.facets, [](const Facet& facet) { return vocabulary::is_listed(facet.value, "auxiliary languages"); });
}

}  // namespace rcg::checks
