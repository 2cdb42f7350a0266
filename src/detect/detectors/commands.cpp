// Two rules run one command in ways that exclude each other. A ban on a command is found as opposition.

#include <fmt/format.h>

#include "detect/clash.hpp"
#include "detect/context.hpp"
#include "detect/subjects.hpp"
#include "rcg/support/text.hpp"

namespace rcg::detect {
namespace {

using Run = Stance<const Command*>;

Keys prose_of(const Claim& claim) {
  return keys_in(*claim.clause, [](const Phrase& phrase, const Term& term) {
    return phrase.role <= Role::after && term.shape < Shape::code;
  });
}

// "Always run X with --flag" against a rule that runs X without it.
bool insists_on_flags(const Run& strict, const Run& other) {
  const auto& claim = *strict.claim;
  return claim->form == Clause::Form::directive && (claim->universal || claim->exclusive) &&
         !strict.value->flags.empty() && claim->commands.size() == 1 &&
         (*other.claim)->form == Clause::Form::directive && other.value->flags.empty() &&
         strict.value->words == other.value->words && strict.value->words.size() > 1 &&
         !in_same_section(claim, *other.claim) &&
         std::none_of(claim->phrases.begin(), claim->phrases.end(),
                      [](const Phrase& phrase) { return phrase.role >= Role::when && phrase.role <= Role::after; });
}

}  // namespace

Clashes detect_commands(const Claims& claims) {
  Stances<const Command*> stances;
  for (const auto& claim : claims) {
    if (!claim.demands()) continue;
    for (const auto& command : claim->commands) {
      if (command.words.size() < 2) continue;
      const Keys key{command.words[0] + " " + command.words[1]};
      // Only a flag can set two runs apart.
      stances.add({&claim, &command}, key, command.flags.empty() ? Keys() : key, command.words);
    }
  }
  Clashes clashes;
  stances.for_each_pair([&](const Run& a, const Run& b) {
    const auto reason = [&] {
      return fmt::format("They run one command in different ways: `{}` against `{}`.", a.value->text, b.value->text);
    };
    if (count_shared(a.value->opposed, b.value->flags) > 0 && !in_same_section(*a.claim, *b.claim)) {
      const auto subjects = compare_subjects(prose_of(*a.claim), prose_of(*b.claim));
      const double same_purpose = subjects == Subjects::same ? 0.86 : subjects == Subjects::different ? 0.5 : 0.7;
      clashes.push_back({a.claim, b.claim, FindingType::implicit_contradiction,
                         same_purpose * shared_setting(*a.claim, *b.claim), reason()});
    } else if (insists_on_flags(a, b) || insists_on_flags(b, a)) {
      clashes.push_back(
          {a.claim, b.claim, FindingType::implicit_contradiction, 0.7 * shared_setting(*a.claim, *b.claim), reason()});
    }
  });
  return clashes;
}

}  // namespace rcg::detect
