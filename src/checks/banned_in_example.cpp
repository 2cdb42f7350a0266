// Code that is shown as a model uses a name that the prose bans: "Never use `unwrap()`" and `load().unwrap()`.

#include "checks/acts.hpp"
#include "rcg/support/pattern.hpp"

namespace rcg::checks {

Candidates banned_in_example(const Input& input) {
  Candidates found;
  const auto is_example = [](const ClaimRef& act) { return act->form == Form::example; };
  for_each_banned(input, is_example, [&](const ClaimRef& ban, const ClaimRef& example, const Match& match) {
    // A word such as `new` has too many other uses, in code and in its strings.
    const std::string_view name = split(match.what, '`').at(has_text(match.what, "`") ? 1 : 0);
    if (match.kind != Match::Kind::code || !is_strict(ban->modality) || std::ranges::all_of(name, is_lower)) return;
    // To define a function is not to call it.
    static const Pattern definer(R"(\b(?:def|fn|func|fun|function) \z)");
    const std::string& code = example.statement().text;
    const auto at = code.find(name.substr(0, name.find('(')));
    if (at != 0 && at != std::string::npos &&
        (code[at - 1] == '.' || definer.is_in(code.substr(0, at)) ||
         std::count(code.begin(), code.begin() + at, '"') % 2 == 1))
      return;
    Candidate& candidate = found.emplace_back(candidate_of(ban, example, FindingType::direct_contradiction,
                                                           describe_ban(ban, match) + ", and the example uses it."));
    // In the ban's own file, the example may be of what is banned.
    const bool is_beside = &ban.file() == &example.file();
    if (is_beside || ban.get<Act>().is_contrast || ban.get<Act>().is_direct || ban->is_hedged ||
        has_limit(*ban.claim, Role::exception))
      candidate.evidence = Evidence::partial;
    candidate.overlap = Overlap::a_covers_b;
    candidate.topic = "ban " + ascii_lower(match.what);
  });
  return found;
}

}  // namespace rcg::checks
