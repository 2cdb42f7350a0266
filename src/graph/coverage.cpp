#include "rcg/graph/coverage.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "graph/citations.hpp"
#include "graph/likeness.hpp"

namespace rcg::graph {
namespace {

using Basis = Match::Basis;

constexpr double kCovers = 0.6;
constexpr double kWorthNaming = 0.3;
// A rule is written from one paragraph. It covers another only if that says much the same.
constexpr double kNearlyAsAlike = 0.85;
constexpr double kSameWords = 0.9;

// Mostly, how much of the shorter text the longer one has.
double similarity_of(const Likeness::Measure& measure) {
  const auto [least, most] = std::minmax(measure.of_wording, measure.of_paragraph);
  return 0.8 * most + 0.2 * least;
}

bool has_other_figures(const BagOfWords& rule, const BagOfWords& paragraph) {
  // Twelve months are a year, though a month is taken for thirty days.
  const auto near = [](double a, double b) { return a == b || (a > 1e7 && std::abs(a - b) < 0.015 * a); };
  return !rule.figures.empty() && !paragraph.figures.empty() &&
         std::ranges::find_first_of(rule.figures, paragraph.figures, near) == rule.figures.end();
}

bool is_opposite(const BagOfWords& rule, const Paragraph& paragraph, const Likeness::Measure& measure) {
  const BagOfWords& own = paragraph.wording;
  return std::min(measure.of_wording, measure.of_paragraph) >= kSameWords && !rule.qualified && !own.qualified &&
         rule.negative != own.negative && !paragraph.context.negative;
}

Basis basis_of(const BagOfWords& rule, const Paragraph& paragraph, const Likeness::Measure& measure) {
  // The more the two texts have besides, the more words in common can be chance.
  const double least = std::min(measure.of_wording, measure.of_paragraph);
  const bool is_enough = least >= kCovers || (measure.shared >= 3 && least >= kWorthNaming) || measure.shared >= 4;
  if (!is_enough || similarity_of(measure) < kCovers) return Basis::too_few_words;
  if (has_other_figures(rule, paragraph.wording)) return Basis::other_figure;
  return is_opposite(rule, paragraph, measure) ? Basis::opposite : Basis::wording;
}

class Coverer {
 public:
  Coverer(std::string_view document, const std::vector<Paragraph>& paragraphs)
      : paragraphs_(paragraphs), citations_(document, paragraphs), likeness_(paragraphs) {
    for (const Paragraph& paragraph : paragraphs) out_.substantive.push_back({paragraph});
  }

  void add(const Claim& claim) {
    Matches matches;
    for (const BagOfWords& wording : claim.wordings) add_alike(claim.vertex, wording, matches);
    for (const std::string& source : claim.sources) add_cited(claim.vertex, source, matches);
    for (const auto& [paragraph, match] : matches) {
      Coverage::Entry& entry = out_.substantive[paragraph];
      if (match.basis <= Basis::wording) {
        entry.rules.push_back(match);
      } else if (match.similarity >= kWorthNaming && (!entry.nearest || is_better(match, *entry.nearest))) {
        entry.nearest = match;
      }
    }
  }

  Coverage result() && { return std::move(out_); }

 private:
  using Matches = std::map<std::size_t, Match>;  // by paragraph

  static bool is_better(const Match& a, const Match& b) {
    return a.basis != b.basis ? a.basis < b.basis : a.similarity > b.similarity;
  }

  void add_alike(std::size_t vertex, const BagOfWords& wording, Matches& matches) const {
    const auto measures = likeness_.to(wording);
    double best = 0;
    for (const auto& [paragraph, measure] : measures) best = std::max(best, similarity_of(measure));
    for (const auto& [paragraph, measure] : measures) {
      const double similarity = similarity_of(measure);
      const Match match{vertex,
                        similarity < kNearlyAsAlike * best ? Basis::too_few_words
                                                           : basis_of(wording, paragraphs_[paragraph], measure),
                        similarity};
      const auto [known, is_new] = matches.emplace(paragraph, match);
      if (!is_new && is_better(match, known->second)) known->second = match;
    }
  }

  void add_cited(std::size_t vertex, const std::string& source, Matches& matches) {
    Citations::Cited cited = citations_.follow(source);
    if (cited.is_lost) out_.lost.push_back({vertex, source});
    const auto similarity = [&](std::size_t paragraph) {
      return matches.contains(paragraph) ? matches.at(paragraph).similarity : 0;
    };
    // To cite a section is not to cover all of it.
    if (!cited.is_quote && cited.paragraphs.size() > 1) {
      const std::size_t closest = *std::ranges::max_element(cited.paragraphs, {}, similarity);
      cited.paragraphs.assign(similarity(closest) > 0 ? 1 : 0, closest);
    }
    for (const std::size_t paragraph : cited.paragraphs) {
      Match& match = matches.try_emplace(paragraph, Match{vertex}).first->second;
      // A citation outlives a change to the document, which is when a gap opens.
      if (match.basis != Basis::other_figure && match.basis != Basis::opposite) match.basis = Basis::citation;
    }
  }

  const std::vector<Paragraph>& paragraphs_;
  Citations citations_;
  Likeness likeness_;
  Coverage out_;
};

}  // namespace

std::size_t Coverage::covered() const {
  return static_cast<std::size_t>(
      std::ranges::count_if(substantive, [](const Entry& entry) { return !entry.rules.empty(); }));
}

double Coverage::share() const {
  return substantive.empty() ? 1 : static_cast<double>(covered()) / static_cast<double>(substantive.size());
}

std::string_view name_of(Match::Basis basis) {
  constexpr std::array kNames{"citation", "wording", "other_figure", "opposite", "too_few_words"};
  return kNames.at(static_cast<std::size_t>(basis));
}

Coverage cover(std::string_view document, std::vector<Paragraph> paragraphs, const std::vector<Claim>& claims) {
  const auto rest = std::stable_partition(paragraphs.begin(), paragraphs.end(),
                                          [](const Paragraph& paragraph) { return paragraph.skipped.empty(); });
  std::vector<Paragraph> skipped(rest, paragraphs.end());
  paragraphs.erase(rest, paragraphs.end());
  Coverer coverer(document, paragraphs);
  for (const Claim& claim : claims) coverer.add(claim);
  Coverage coverage = std::move(coverer).result();
  coverage.skipped = std::move(skipped);
  return coverage;
}

}  // namespace rcg::graph
