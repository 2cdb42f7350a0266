#include <algorithm>

#include "rcg/model/outside.hpp"
#include "rcg/support/paths.hpp"
#include "stale/inquiry.hpp"

namespace rcg::stale {
namespace {

// History is searched for each, and a corpus with more has other troubles.
constexpr std::size_t kMostBackedFindings = 200;

std::vector<const Verdict*> verdicts_on(const Place& place, const std::vector<Verdict>& verdicts) {
  std::vector<const Verdict*> found;
  for (const Verdict& verdict : verdicts) {
    if (verdict.place.file == place.file && place.line <= verdict.place.line && verdict.place.line <= place.end_line)
      found.push_back(&verdict);
  }
  return found;
}

// The project has what one side names, and lacks what the other names in its place.
const Verdict* support_for(const std::vector<const Verdict*>& ours, const std::vector<const Verdict*>& theirs) {
  for (const Verdict* own : ours) {
    const auto is_disproved = [&](const Verdict* other) { return other->kind == own->kind && !other->holds; };
    const auto is_same = [&](const Verdict* other) { return other->kind == own->kind && other->name == own->name; };
    if (own->holds && std::ranges::any_of(theirs, is_disproved) && std::ranges::none_of(ours, is_disproved) &&
        std::ranges::none_of(theirs, is_same))
      return own;
  }
  return nullptr;
}

}  // namespace

void add_backings(policy::Assessment& assessment, const Inquiry& inquiry) {
  const auto writing_of = [&](const Statement& rule) {
    // The text of a statement that wraps lacks the file's indentation.
    return inquiry.project.writing_of(in_folder(inquiry.project.state().corpus_root, rule.place.file),
                                      rule.text.substr(0, rule.text.find('\n')));
  };
  for (const Finding& finding : assessment.snapshot.findings) {
    if (finding.severity == Severity::info || assessment.backings.size() == kMostBackedFindings) continue;
    const Statement& a = inquiry.corpus.statements[finding.a.statement];
    const Statement& b = inquiry.corpus.statements[finding.b.statement];
    Backing& backing = assessment.backings[finding.id];
    const auto on_a = verdicts_on(a.place, inquiry.outcome.verdicts);
    const auto on_b = verdicts_on(b.place, inquiry.outcome.verdicts);
    const Verdict* for_a = support_for(on_a, on_b);
    const Verdict* for_b = support_for(on_b, on_a);
    if ((for_a == nullptr) != (for_b == nullptr)) {
      backing.borne_out = for_a != nullptr ? Backing::Pick::a : Backing::Pick::b;
      backing.evidence = (for_a != nullptr ? for_a : for_b)->evidence;
    }
    if (is_outside(a.place.file) || is_outside(b.place.file)) continue;
    const facts::Moment written_a = writing_of(a);
    const facts::Moment written_b = writing_of(b);
    if (written_a.age == written_b.age) continue;
    backing.newer = written_a.age < written_b.age ? Backing::Pick::a : Backing::Pick::b;
    backing.commit = (written_a.age < written_b.age ? written_a : written_b).commit;
  }
}

}  // namespace rcg::stale
