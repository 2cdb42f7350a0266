// A recipe, or a list of commands, runs what the prose bans: "Never force push" and `git push --force`.

#include "checks/acts.hpp"

namespace rcg::checks {
namespace {

Evidence evidence_of_recipe(const ClaimRef& ban, const ClaimRef& recipe, const Match& match) {
  const Act& banned = ban.get<Act>();
  const Statement& line = recipe.statement();
  // A program's name in a list runs nothing, nor does a command that a sentence speaks of.
  const bool is_shown_running =
      (recipe->form == Form::recipe || line.text.ends_with('`') || line.text.starts_with('`')) &&
      std::ranges::any_of(commands_run(recipe.get<Act>()), [](const Command* run) { return has_text(run->text, " "); });
  // "Never commit" mostly means "not unasked", and "never push to main" is broken only by a line that names the place.
  const bool names_the_place = !ban->limits.empty() && std::ranges::all_of(ban->limits, [&](const Phrase& limit) {
    return limit.head() != nullptr && !vocabulary::is_listed(limit.head()->key, "version control") &&
           std::ranges::binary_search(line.keys, ascii_lower(limit.head()->key));
  });
  const bool is_routine = !has_text(match.what, "`") && banned.verb != "force-push" &&
                          (!vocabulary::is_listed(banned.verb, "presence") || banned.is_verbless) && !names_the_place;
  if (match.kind != Match::Kind::command || !is_shown_running || is_routine || ban->is_hedged ||
      !is_strict(ban->modality) || has_limit(*recipe.claim, Role::condition))
    return Evidence::partial;
  // "Use the skills rather than `make`" rejects the program for their jobs alone.
  const bool is_one_way_of_several = std::ranges::any_of(line.claims, [](const Claim& claim) {
    return claim.as<Choice>() != nullptr && claim.as<Choice>()->alongside.size() > 1;
  });
  if ((banned.is_direct && !has_text(match.what, "`") && !vocabulary::is_listed(banned.verb, "adopting") &&
       !banned.is_whole) ||
      is_one_way_of_several || recipe->is_hedged || (banned.is_contrast && !has_text(match.what, " ")))
    return Evidence::partial;
  // A list of the project's commands is there for people too.
  const bool is_for_anyone = recipe->form == Form::listing || has_text(ascii_lower(line.section), "command");
  return is_for_anyone || has_limit(*ban.claim, Role::exception) ? Evidence::plain : Evidence::outright;
}

}  // namespace

Candidates banned_in_recipe(const Input& input) {
  Candidates found;
  const auto is_recipe = [](const ClaimRef& act) {
    return (act->form == Form::recipe || act->form == Form::listing) && !commands_run(act.get<Act>()).empty();
  };
  for_each_banned(input, is_recipe, [&](const ClaimRef& ban, const ClaimRef& recipe, const Match& match) {
    Candidate& candidate = found.emplace_back(candidate_of(ban, recipe, FindingType::direct_contradiction,
                                                           describe_ban(ban, match) + ", and the other runs it."));
    candidate.evidence = evidence_of_recipe(ban, recipe, match);
    candidate.overlap = Overlap::a_covers_b;
    candidate.topic = "ban " + ascii_lower(match.what);
  });
  return found;
}

}  // namespace rcg::checks
