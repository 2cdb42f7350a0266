// One setting or constant has two values: `lto = true` and `lto = false`.

#include "checks/check.hpp"

namespace rcg::checks {

Candidates two_settings(const Input& input) {
  const auto is_a_case = [](const Phrase& limit) { return limit.role != Role::subject; };
  Candidates found;
  const ClaimRefs settings = input.claims<Setting>();
  const auto name_of = [](const ClaimRef& ref) { return ref.get<Setting>().name; };
  const auto value_of = [](const ClaimRef& ref) { return ascii_lower(ref.get<Setting>().value); };
  // A file that shows two values of a setting is showing its range.
  std::map<std::pair<const RuleFile*, std::string>, std::map<std::string, int>> shown;
  for (const ClaimRef& ref : settings) ++shown[{&ref.file(), name_of(ref)}][value_of(ref)];
  for_each_difference(settings, name_of, value_of, [&](const ClaimRef& a, const ClaimRef& b) {
    Candidate& candidate =
        found.emplace_back(candidate_of(a, b, FindingType::implicit_contradiction,
                                        fmt::format("They set `{}` differently: {} against {}.", name_of(a),
                                                    a.get<Setting>().value, b.get<Setting>().value)));
    const bool is_varied = shown[{&a.file(), name_of(a)}].size() > 1 || shown[{&b.file(), name_of(b)}].size() > 1;
    if (std::max(a->form, b->form) <= Form::description && !a->is_hedged && !b->is_hedged &&
        std::ranges::none_of(a->limits, is_a_case) && std::ranges::none_of(b->limits, is_a_case))
      candidate.evidence = Evidence::outright;
    if (is_varied && (std::max(a->form, b->form) > Form::description || !a.statement().section.empty()))
      candidate.evidence = Evidence::partial;
    // A key with its parents names one setting, whatever stands above the block.
    if (!is_varied && has_text(name_of(a), " ") && !a.file().task && !b.file().task && &a.file() != &b.file())
      candidate.overlap = Overlap::settled;
    candidate.topic = fmt::format("{} {} {}", name_of(a), value_of(a), value_of(b));
  });
  return found;
}

}  // namespace rcg::checks
