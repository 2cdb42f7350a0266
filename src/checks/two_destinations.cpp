// One kind of thing is sent to two folders: "Put design notes in `docs/design/`" and "Design notes go in `notes/`".

#include "checks/check.hpp"
#include "checks/folders.hpp"

namespace rcg::checks {

Candidates two_destinations(const Input& input) {
  ClaimRefs claims = input.claims<Placement>();
  std::erase_if(claims, [](const ClaimRef& ref) { return ref.get<Placement>().is_file; });
  const auto thing_of = [](const ClaimRef& ref) { return ref.get<Placement>().thing; };
  const auto folders_of = [](const ClaimRef& ref) { return join(ref.get<Placement>().folders, "` or `"); };
  const auto overlap = [](std::string_view a, std::string_view b) {
    const auto fixed = [](std::string_view folder) { return folder.substr(0, folder.find_first_of("<{[*")); };
    return has_text(a, fixed(b)) || has_text(b, fixed(a)) || may_be_one_folder(a, b);
  };
  Candidates found;
  for_each_difference(claims, thing_of, folders_of, [&](const ClaimRef& a, const ClaimRef& b) {
    const auto& ours = a.get<Placement>().folders;
    if (std::ranges::find_first_of(ours, b.get<Placement>().folders, overlap) != ours.end()) return;
    Candidate& candidate = found.emplace_back(candidate_of(
        a, b, FindingType::implicit_contradiction,
        fmt::format("They send one thing to two places: `{}` against `{}`.", folders_of(a), folders_of(b))));
    const auto is_firm = [](const ClaimRef& ref) {
      return !ref->is_hedged && !ref.statement().is_step && has_text(ref.get<Placement>().thing, " ");
    };
    // "Create a package in `plugins/`" is a step in making one kind of package.
    const auto is_a_step = [](const ClaimRef& ref) {
      const Act* act = ref.statement().claims.front().as<Act>();
      return act != nullptr && act->verb != "put" && !has_text(ref.get<Placement>().thing, " ");
    };
    if (is_a_step(a) || is_a_step(b)) candidate.evidence = Evidence::partial;
    if (is_firm(a) && is_firm(b)) candidate.evidence = Evidence::outright;
    candidate.topic = fmt::format("{} {} {}", thing_of(a), folders_of(a), folders_of(b));
  });
  return found;
}

}  // namespace rcg::checks
