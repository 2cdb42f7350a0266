#include "rcg/policy/waivers.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

#include "rcg/model/outside.hpp"

namespace rcg::policy {
namespace {

// For each of the repository's rules in the finding, a principle of an outside constitution that it is set against.
std::map<Place, Place> breaches_in(const Corpus& corpus, const Finding& finding) {
  std::map<Place, Place> breaches;
  for (const auto& [ours, theirs] : {std::pair(&finding.a, &finding.b), std::pair(&finding.b, &finding.a)}) {
    for (const std::size_t principle : theirs->members()) {
      const Place& other = corpus.statements[principle].place;
      if (!is_outside_constitution(*corpus.file(other.file))) continue;
      for (const std::size_t rule : ours->members()) {
        if (!is_outside(corpus.statements[rule].place.file)) breaches.emplace(corpus.statements[rule].place, other);
      }
    }
  }
  return breaches;
}

}  // namespace

bool is_outside_constitution(const RuleFile& file) { return file.constitution && is_outside(file.path); }

std::vector<Diagnostic> waivers_of_constitution(const Assessment& bare, const Assessment& decided) {
  const Corpus& corpus = decided.snapshot.corpus;
  std::set<Place> reported;
  std::set<Place> blocked;
  std::map<Place, std::string> reasons;
  for (const Finding& finding : decided.snapshot.findings) {
    for (const auto& [line, principle] : breaches_in(corpus, finding)) {
      if (finding.weight > 0) reported.insert(line);
      if (finding.blocking) blocked.insert(line);
    }
  }
  for (const auto& [finding, sources] : decided.accepted) {
    for (const auto& [line, principle] : breaches_in(corpus, finding)) reasons[line] = sources.front().reason;
  }
  std::vector<Diagnostic> waivers;
  for (const Finding& finding : bare.all_findings()) {
    for (const auto& [line, principle] : breaches_in(bare.snapshot.corpus, finding)) {
      if (finding.weight == 0 || (finding.blocking ? blocked : reported).contains(line)) continue;
      const std::string means = reasons.contains(line)              ? fmt::format("accepts that: \"{}\"", reasons[line])
                                : corpus.file(line.file) == nullptr ? "leaves its file out"
                                                                    : "has settings or ranks that let it pass";
      waivers.push_back(
          {line, "waived_constitution", Level::warning,
           fmt::format("this line goes against {}:{}, but the repository {}", principle.file, principle.line, means)});
    }
  }
  return waivers;
}

}  // namespace rcg::policy
