// A command runs the rival of the project's tool: "Use pnpm" and `yarn install`, or `pnpm dev` and `yarn dev`.

#include "checks/acts.hpp"
#include "checks/choices.hpp"

namespace rcg::checks {
namespace {

// What the tool is run for: "dev" in `yarn dev`.
std::vector<std::string> job_of(const ClaimRef& choice) {
  for (const Claim& claim : choice.statement().claims) {
    for (const Command* run :
         claim.as<Act>() != nullptr ? commands_run(*claim.as<Act>()) : std::vector<const Command*>()) {
      if (run->words.front() == choice.get<Choice>().option) return {run->words.begin() + 1, run->words.end()};
    }
  }
  return {};
}

}  // namespace

Candidates rival_command(const Input& input) {
  Candidates found;
  for_each_rivalry(input, [&](const ClaimRef& a, const ClaimRef& b, Candidate candidate) {
    const bool is_a_stated = a.get<Choice>().is_stated;
    const bool is_b_stated = b.get<Choice>().is_stated;
    if ((is_a_stated && is_b_stated) || a.get<Choice>().rivalry != Choice::Rivalry::sole) return;
    if (is_a_stated == is_b_stated && (job_of(a).empty() || job_of(a) != job_of(b))) return;
    const ClaimRef& stated = is_a_stated ? a : b;
    const ClaimRef& run = is_a_stated ? b : a;
    // `pip install NAME` may fetch a tool, or be for the project's users.
    const bool fetches_a_package = job_of(run).size() > 1 && job_of(run).front() == "install";
    const bool is_laid_down =
        is_a_stated == is_b_stated
            ? (job_of(a).front() != "install" || std::max(a->form, b->form) <= Form::description) && !a.file().task &&
                  !b.file().task
            : stated->form <= Form::description && !stated.file().task && stated.get<Choice>().alongside.empty() &&
                  stated->limits.empty();
    const bool is_for_a_case = has_limit(*a.claim, Role::condition) || has_limit(*b.claim, Role::condition);
    candidate.evidence = fetches_a_package || !is_laid_down || is_for_a_case ? Evidence::partial
                         : is_a_stated != is_b_stated && stated->form <= Form::description && run->form == Form::order
                             ? Evidence::outright
                             : Evidence::plain;
    candidate.overlap = Overlap::either_covers;
    found.push_back(std::move(candidate));
  });
  return found;
}

}  // namespace rcg::checks
