#include "rcg/review/standing.hpp"

#include <fmt/format.h>

#include <map>
#include <optional>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include "rcg/diff/normalised_text.hpp"
#include "rcg/support/escape.hpp"
#include "rcg/support/hash.hpp"
#include "rcg/support/paths.hpp"
#include "rcg/support/text.hpp"
#include "review/lines.hpp"
#include "review/wear.hpp"

namespace rcg::review {
namespace {

using Kind = config::Verdict::Kind;

// From this similarity on, a text may be a later form of another.
constexpr double kLeastResemblance = 0.62;
// Boilerplate can stand in every package of a monorepo, and each pair of copies costs a ruling.
constexpr std::size_t kMostPairsOfCopies = 2500;

// The statements that could be taken for a later form of the wording, the closest first.
std::vector<std::size_t> resembling(const KeyedCorpus& keyed, const config::Wording& wording) {
  const diff::NormalisedText wanted(wording.text);
  std::vector<std::pair<double, std::size_t>> found;
  for (std::size_t i = 0; i < keyed.size(); ++i) {
    const bool is_at_home = keyed.corpus().statements[i].place.file == wording.file;
    const bool is_same = keyed.text(i) == wording.text;
    if (!is_same && !is_at_home && keyed.context(i) != wording.context) continue;
    const double alike = is_same ? 2 : diff::similarity(wanted, diff::NormalisedText(keyed.text(i)));
    if (alike >= kLeastResemblance) found.emplace_back(-alike - (is_at_home ? 0.01 : 0), i);
  }
  std::ranges::sort(found);
  std::vector<std::size_t> statements;
  statements.reserve(found.size());
  for (const auto& each : found) statements.push_back(each.second);
  return statements;
}

class Matcher {
 public:
  Matcher(const Corpus& corpus, const config::Reviews& reviews, const Glossary& glossary)
      : keyed_(corpus), glossary_(glossary) {
    for (std::size_t i = 0; i < keyed_.size(); ++i) by_text_[keyed_.text(i)].push_back(i);
    for (const config::Reading& reading : reviews.readings) {
      if (!reading.is_weak) asked_.insert(reading.asked.begin(), reading.asked.end());
    }
  }

  std::optional<Standing> standing_of(const config::Verdict& verdict) {
    Standing standing{&verdict};
    for (const auto& [wordings, statements] :
         {std::pair(&verdict.a, &standing.a), std::pair(&verdict.b, &standing.b)}) {
      for (const config::Wording& wording : *wordings) {
        const Match match = match_of(verdict, {unwrapped(wording.text), unwrapped(wording.context), wording.file,
                                               wording.quote, wording.unlike});
        statements->insert(statements->end(), match.statements.begin(), match.statements.end());
        standing.wear = std::max(standing.wear, match.wear);
      }
      if (statements->empty() && !wordings->empty()) return std::nullopt;
    }
    return standing;
  }

 private:
  struct Match {
    std::vector<std::size_t> statements;
    Wear wear = Wear::none;
  };

  std::vector<std::size_t> copies_of(const std::string& text, const std::string& context) const {
    const auto same = by_text_.find(text);
    std::vector<std::size_t> copies = same == by_text_.end() ? std::vector<std::size_t>() : same->second;
    std::erase_if(copies, [&](std::size_t i) { return keyed_.context(i) != context; });
    return copies;
  }

  Match match_of(const config::Verdict& verdict, const config::Wording& wording) {
    Match match{copies_of(wording.text, wording.context)};
    if (!match.statements.empty() || verdict.kind == Kind::compatible) return match;
    const std::vector<std::size_t> alike = resembling(keyed_, wording);
    const auto heir =
        std::ranges::find_if(alike, [&](std::size_t i) { return !contains(wording.unlike, keyed_.wording_key(i)); });
    if (heir == alike.end()) return {};
    const bool is_reworded = keyed_.text(*heir) != wording.text;
    if (is_reworded && verdict.kind == Kind::stale_fact) return {};
    match = {copies_of(keyed_.text(*heir), keyed_.context(*heir)),
             wear_of_context(wording.context, keyed_.context(*heir))};
    if (is_reworded) {
      if (!extractor_) extractor_.emplace(glossary_);
      match.wear = std::max(match.wear, wear_of_text(wording, keyed_.text(*heir), *extractor_));
    }
    // Any greater change may be what made the fault.
    if (verdict.is_borrowed) return match.wear <= Wear::restated ? match : Match();
    const bool was_read_since = asked_.contains(key_of(keyed_.identity(*heir)));
    return was_read_since && (is_reworded || match.wear == Wear::altered) ? Match() : match;
  }

  KeyedCorpus keyed_;
  const Glossary& glossary_;
  std::unordered_map<std::string_view, std::vector<std::size_t>> by_text_;
  std::unordered_set<std::string> asked_;
  std::optional<extract::Extractor> extractor_;
};

Side side_of(const std::vector<std::size_t>& statements) {
  return {statements.front(), {statements.begin() + 1, statements.end()}};
}

// A verdict on the words as they stand replaces one that only followed them there.
void drop_renewed(std::vector<Standing>& standing) {
  std::vector<Standing> fresh;
  std::ranges::copy_if(standing, std::back_inserter(fresh), [](const Standing& each) {
    return each.wear == Wear::none && each.verdict->kind == Kind::conflict;
  });
  std::erase_if(standing, [&](const Standing& worn) {
    return worn.wear != Wear::none && worn.verdict->kind == Kind::conflict &&
           std::ranges::any_of(fresh, [&](const Standing& each) {
             return each.is_sure() >= worn.is_sure() && each.joins(side_of(worn.a), side_of(worn.b));
           });
  });
}

}  // namespace

bool Standing::joins(const Side& one, const Side& other) const {
  const auto is_within = [](const Side& side, const std::vector<std::size_t>& own) {
    return contains(own, side.statement) &&
           std::ranges::all_of(side.copies, [&](std::size_t copy) { return contains(own, copy); });
  };
  return (is_within(one, a) && is_within(other, b)) || (is_within(one, b) && is_within(other, a));
}

bool Standing::is_among(const Finding& finding) const {
  const auto meets = [](const Side& side, const std::vector<std::size_t>& own) {
    const std::vector<std::size_t> members = side.members();
    return std::ranges::find_first_of(members, own) != members.end();
  };
  return (meets(finding.a, a) && meets(finding.b, b)) || (meets(finding.a, b) && meets(finding.b, a));
}

std::vector<Standing> standing_verdicts(const Corpus& corpus, const config::Reviews& reviews,
                                        const Glossary& glossary) {
  std::vector<Standing> standing;
  if (reviews.verdicts.empty()) return standing;
  Matcher matcher(corpus, reviews, glossary);
  for (const config::Verdict& verdict : reviews.verdicts) {
    if (auto found = matcher.standing_of(verdict)) standing.push_back(std::move(*found));
  }
  drop_renewed(standing);
  return standing;
}

std::vector<Candidate> candidates_of(const std::vector<Standing>& standing) {
  std::vector<Candidate> candidates;
  for (const Standing& each : standing) {
    if (each.verdict->kind != Kind::conflict) continue;
    for (std::size_t pair = 0; pair < std::min(each.a.size() * each.b.size(), kMostPairsOfCopies); ++pair) {
      const std::size_t a = each.a[pair / each.b.size()];
      const std::size_t b = each.b[pair % each.b.size()];
      if (a == b) continue;
      candidates.push_back(reader_candidate(a, b, each.verdict->reader, each.is_sure(), each.verdict->why));
      candidates.back().is_due = each.wear != Wear::none;
    }
  }
  return candidates;
}

bool clears(const std::vector<Standing>& standing, const Side& a, const Side& b) {
  return std::ranges::any_of(
      standing, [&](const Standing& each) { return each.verdict->kind == Kind::compatible && each.joins(a, b); });
}

std::string fingerprint(const std::vector<Standing>& standing) {
  std::string all;
  for (const Standing& each : standing) {
    all += fmt::format("{} {} {} {}|{}\n", content_hash(config::text_of(*each.verdict)), static_cast<int>(each.wear),
                       each.a.size(), fmt::join(each.a, " "), fmt::join(each.b, " "));
  }
  return all.empty() ? all : content_hash(all);
}

std::vector<Diagnostic> stale_facts(const Corpus& corpus, const std::vector<Standing>& standing, FileSet& files,
                                    const std::string& root) {
  std::vector<Diagnostic> diagnostics;
  for (const Standing& each : standing) {
    if (each.verdict->kind != Kind::stale_fact) continue;
    const config::Evidence& evidence = each.verdict->evidence;
    const std::vector<std::string> lines = lines_of(files, evidence.file);
    const auto line = std::ranges::find(lines, evidence.line_key, key_of_line);
    if (line == lines.end()) continue;
    const int number = static_cast<int>(line - lines.begin()) + 1;
    for (const std::size_t statement : each.a) {
      diagnostics.push_back({corpus.statements[statement].place,
                             "stale_fact",
                             each.is_sure() ? Level::warning : Level::note,
                             fmt::format("{} says \"{}\". {} ({})", evidence.file, clipped(evidence.quote, 120),
                                         each.verdict->why, each.verdict->reader),
                             "review",
                             {in_folder(root, evidence.file), number, number}});
    }
  }
  return diagnostics;
}

config::Wording wording_of(const KeyedCorpus& keyed, std::size_t statement, const std::string& quote) {
  config::Wording wording{keyed.text(statement), keyed.context(statement),
                          keyed.corpus().statements[statement].place.file, unwrapped(quote)};
  if (wording.quote == wording.text) wording.quote.clear();
  std::set<std::string> others;
  for (const std::size_t other : resembling(keyed, wording)) others.insert(keyed.wording_key(other));
  others.erase(keyed.wording_key(statement));
  wording.unlike.assign(others.begin(), others.end());
  return wording;
}

config::Reviews borrowed_from(const policy::Assessment& later, const config::Reviews& own) {
  config::Reviews borrowed;
  if (later.policy.reviews.verdicts == own.verdicts) return borrowed;
  for (const Standing& each : standing_verdicts(later.snapshot.corpus, later.policy.reviews, later.policy.glossary)) {
    // A check tells by itself whether its finding is new, and a change must not be able to overrule that with a
    // verdict.
    const bool is_checks_own = std::ranges::any_of(later.snapshot.findings, [&](const Finding& finding) {
      return finding.blocking && finding.pass != Pass::review && each.is_among(finding);
    });
    if (each.verdict->kind != Kind::compatible && !is_checks_own && !contains(own.verdicts, *each.verdict))
      borrowed.verdicts.emplace_back(*each.verdict).is_borrowed = true;
  }
  return borrowed;
}

}  // namespace rcg::review
