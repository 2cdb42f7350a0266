#include "rcg/review/loosening.hpp"

#include <fmt/format.h>

#include "rcg/review/standing.hpp"
#include "rcg/support/text.hpp"

namespace rcg::review {
namespace {

using Kind = config::Verdict::Kind;

bool is_new_acquittal(const config::Verdict& verdict, const config::Reviews& base) {
  return verdict.kind == Kind::compatible && std::ranges::none_of(base.verdicts, [&](const config::Verdict& old) {
           return old.kind == Kind::compatible && old.a == verdict.a && old.b == verdict.b;
         });
}

policy::Loosening loosening_by(const config::Verdict& verdict, std::string description) {
  policy::Loosening loosening{"verdict", {verdict.path}, std::move(description)};
  for (const auto* side : {&verdict.a, &verdict.b}) {
    for (const config::Wording& wording : *side) loosening.rules.push_back(wording.text);
  }
  return loosening;
}

bool upholds(const Standing& now, const Standing& before) {
  if (now.verdict->kind != before.verdict->kind || (before.is_sure() && !now.is_sure())) return false;
  if (before.b.empty()) return now.a == before.a && now.verdict->evidence.line_key == before.verdict->evidence.line_key;
  return now.joins({before.a.front()}, {before.b.front()});
}

}  // namespace

std::vector<policy::Loosening> loosenings(const config::Policy& base, const config::Policy& head,
                                          const Corpus& corpus) {
  std::vector<policy::Loosening> found;
  if (base.reviews.verdicts == head.reviews.verdicts && base.reviews.readings == head.reviews.readings) return found;
  for (const config::Verdict& verdict : head.reviews.verdicts) {
    if (is_new_acquittal(verdict, base.reviews))
      found.push_back(loosening_by(verdict, "rules two statements compatible: " + verdict.why));
  }
  const std::vector<Standing> remaining = standing_verdicts(corpus, head.reviews, head.glossary);
  for (const Standing& before : standing_verdicts(corpus, base.reviews, head.glossary)) {
    // An altered side may well be the fix.
    if (before.verdict->kind == Kind::compatible || before.wear == Wear::altered ||
        std::ranges::any_of(remaining, [&](const Standing& now) { return upholds(now, before); }))
      continue;
    found.push_back(
        loosening_by(*before.verdict, "ends or weakens a verdict whose sides still stand: " + before.verdict->why));
  }
  return found;
}

config::Reviews without_loosenings(const config::Reviews& base, config::Reviews head) {
  std::erase_if(head.verdicts, [&](const config::Verdict& verdict) { return is_new_acquittal(verdict, base); });
  for (const config::Verdict& verdict : base.verdicts) {
    if (verdict.kind != Kind::compatible && !contains(head.verdicts, verdict)) head.verdicts.push_back(verdict);
  }
  std::erase_if(head.readings, [&](const config::Reading& reading) { return contains(base.readings, reading); });
  for (config::Reading& reading : head.readings) reading.is_weak = true;
  head.readings.insert(head.readings.begin(), base.readings.begin(), base.readings.end());
  return head;
}

}  // namespace rcg::review
