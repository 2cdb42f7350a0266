// "Python 3.12+", "at most 100 columns", "The upload timeout is 30 s"

#include <fmt/format.h>

#include <limits>

#include "extract/claims.hpp"
#include "extract/lexicon.hpp"
#include "extract/phrases.hpp"
#include "rcg/support/text.hpp"
#include "rcg/vocabulary/word_lists.hpp"

namespace rcg::extract {
namespace {

constexpr double kUnbounded = std::numeric_limits<double>::infinity();

Part bound_of(const Token& token) {
  if (token.plays(Part::at_most, Part::at_least)) return token.part;
  if (vocabulary::is_listed(token.lower, "upper bounds")) return Part::at_most;
  return token.plays(Part::over) || vocabulary::is_listed(token.lower, "lower bounds") ? Part::at_least : Part::none;
}

// "Split files over 200 lines" names what must not be left standing.
bool is_remedy(const ClauseInContext& in) {
  return std::ranges::any_of(in.sentence, [&](const Token& token) { return in.lexicon.remedies.contains(token.verb); });
}

// Whether the numbers from `first` to `last` are a floor, a ceiling or neither.
Part find_bound(TokenView tokens, std::size_t first, std::size_t last, const ClauseInContext& in) {
  const auto names_limit = [](const Token& token) { return vocabulary::is_listed(token.lower, "names of limits"); };
  const auto read = [&](std::size_t i) {
    const Part bound = bound_of(tokens[i]);
    const bool is_denied = in.clause.mood.negative || is_negative(at(tokens, i - 1));
    const bool is_turned = !names_limit(tokens[i]) &&
                           (is_denied || (bound == Part::at_least && tokens[i].lower != "or more" && is_remedy(in)));
    return !is_turned ? bound : bound == Part::at_most ? Part::at_least : Part::at_most;
  };
  for (auto i = first; i-- > 0 && i + 3 >= first && !is_number(tokens[i]);) {
    if (bound_of(tokens[i]) != Part::none) return read(i);
  }
  for (auto i = last + 1; i < tokens.size() && i <= last + 3 && !is_number(tokens[i]); ++i) {
    // "min" is minutes directly after a number.
    if (tokens[i].plays(Part::at_most, Part::at_least) && !is_number(at(tokens, i + 1)) &&
        (i > last + 1 || tokens[i].unit->name.empty()))
      return read(i);
  }
  for (const TokenView words : {tokens, in.label}) {
    if (const auto limit = std::ranges::find_if(words, names_limit); limit != words.end()) return limit->part;
  }
  return Part::none;
}

void apply_bound(Quantity& quantity, Part bound) {
  if (bound == Part::at_most) quantity.low = -kUnbounded;
  if (bound == Part::at_least) quantity.high = kUnbounded;
  if (bound != Part::none) quantity.text.insert(0, bound == Part::at_most ? "at most " : "at least ");
}

bool is_product(const Token& token) {
  if (!token.is_content() || token.after_hyphen) return false;
  const auto is_platform = [](const FacetCue& facet) {
    return facet.name == "language" || facet.name == "view library";
  };
  const auto is_named = [](const Option& option) { return option.needs != Needs::cue; };
  return (token.kind == Token::Kind::word || !has_text(token.text, " ")) &&
         (std::ranges::any_of(token.facets, is_platform) || std::ranges::any_of(token.options, is_named) ||
          !token.commands.empty() || vocabulary::is_listed(token.lower, "versioned"));
}

// The product whose version stands at `i`, or null.
const Token* product_before(TokenView tokens, std::size_t i, TokenView label) {
  const auto is_glue = [](const Token& token) {
    return token.key == "version" || bound_of(token) != Part::none || token.is("=") ||
           token.plays(Part::copula, Part::must, Part::filler);
  };
  while (i > 0 && is_glue(tokens[i - 1])) --i;
  if (i == 0) {
    while (!label.empty() && is_glue(label.back())) label = label.first(label.size() - 1);
    while (!label.empty() && is_glue(label.front())) label = label.subspan(1);
    return label.size() == 1 && is_product(label.front()) ? label.data() : nullptr;
  }
  // "Fixed in Go 1.22" and "the Go 1.22 syntax" mention a version without choosing it.
  const Token& before = at(tokens, i - 2);
  const bool is_in_passing = vocabulary::is_listed(before.lower, "before a version in passing");
  return is_product(tokens[i - 1]) && !is_in_passing ? &tokens[i - 1] : nullptr;
}

const Measure* find_measure(TokenView tokens, const Token& counted, const ClauseInContext& in) {
  const bool counts_something = counted.is_content() && !in.lexicon.measuring.contains(counted.key);
  for (const Measure& measure : in.lexicon.measures()) {
    for (const TokenView words : {tokens, in.label, in.heading}) {
      if (words.data() == in.heading.data() && (measure.unit.empty() || (!in.label.empty() && !measure.is_general)))
        continue;
      // "Page title: 700" has a word of the measure, and is something else.
      const auto is_foreign = [&](const Token& token) {
        return is_specific(token, in.lexicon) && token.facets.empty() && !in.lexicon.measuring.contains(token.key) &&
               !contains(measure.cues, token.key) && !contains(measure.implied, token.key);
      };
      const bool is_loose_label =
          words.data() == in.label.data() && measure.is_general && std::ranges::any_of(words, is_foreign);
      const bool is_unit_unsaid = counted.unit->name.empty() && !counts_something &&
                                  words.data() != in.heading.data() && !is_loose_label &&
                                  (measure.least > 0 || measure.unit.empty());
      if (counted.unit->name != measure.unit ? !is_unit_unsaid : measure.unit.empty() && counts_something) continue;
      const auto is_cue = [&](const Token& token) {
        return contains(measure.cues, token.key) || contains(measure.cues, token.verb);
      };
      if (std::ranges::any_of(words, is_cue)) return &measure;
    }
  }
  return nullptr;
}

std::optional<Claim> read_amount(TokenView tokens, std::size_t first, std::size_t last, const ClauseInContext& in) {
  // "3 nested levels", "80%+"
  auto position = last + 1;
  if (bound_of(at(tokens, position)) != Part::none && at(tokens, position).unit->name.empty()) ++position;
  if (at(tokens, position).unit->name.empty() && at(tokens, position).form >= Token::Form::past) ++position;
  const Token& counted = at(tokens, position);
  const Measure* measure = find_measure(tokens, counted, in);
  const bool counts_things =
      counted.is_content() && counted.kind == Token::Kind::word && counted.form == Token::Form::plural;
  if (measure == nullptr && counted.unit->name.empty() && !counts_things) return std::nullopt;
  if (measure != nullptr && tokens[first].number < measure->least) return std::nullopt;

  Part bound = find_bound(tokens, first, last, in);
  if (in.clause.mood.negative && bound == Part::none) return std::nullopt;
  if (bound == Part::none && measure != nullptr && first == last) bound = measure->bound;
  std::string text(tokens[first].text);
  if (first != last) (text += '-') += tokens[last].text;
  if (!counted.unit->name.empty() || counts_things) (text += counted.text == "%" ? "" : " ") += counted.text;
  Quantity quantity{.measure = measure != nullptr            ? std::string(measure->name)
                               : !counted.unit->name.empty() ? fmt::format("number of {}s", counted.unit->name)
                                                             : fmt::format("number of {}", counted.lower),
                    .low = tokens[first].number * counted.unit->factor,
                    .high = tokens[last].number * counted.unit->factor,
                    .text = std::move(text)};
  apply_bound(quantity, bound);

  const auto names_the_value = [&](const Token& token) {
    return is_number(token) || token.key == counted.key || in.lexicon.measuring.contains(token.key) ||
           in.lexicon.remedies.contains(token.verb) ||
           (!is_specific(token, in.lexicon) && (measure != nullptr || token.key != "file")) ||
           (measure != nullptr && (contains(measure->cues, token.key) || contains(measure->implied, token.key) ||
                                   (measure->is_general && (!token.options.empty() || !token.commands.empty()))));
  };
  Claim claim = value_claim_from(in, names_the_value);
  if (measure != nullptr) claim.cues = measure->cues;
  if (measure == nullptr || !measure->is_general) {
    // "Seconds" does not say what is measured, so the words around it must: the clause's, or else its heading's.
    for (const TokenView words : {tokens, in.label, in.heading}) {
      if (words.data() == in.heading.data() && (!quantity.subject.empty() || bound == Part::none)) break;
      for (const Token& token : words) {
        const bool is_verb = in.clause.verb && token.text == in.clause.verb->text && !token.nounlike;
        if (token.is_content() && !is_verb && !names_the_value(token)) quantity.subject.emplace_back(token.key);
      }
    }
    std::ranges::sort(quantity.subject);
    quantity.subject.erase(std::unique(quantity.subject.begin(), quantity.subject.end()), quantity.subject.end());
    if (quantity.subject.empty() && measure != nullptr &&
        std::ranges::any_of(tokens, [](const Token& token) { return token.lower.ends_with("default"); }))
      quantity.subject = {"default"};
    if (quantity.subject.empty() && (!counts_things || !counted.unit->name.empty() || bound == Part::none))
      return std::nullopt;
    claim.cues.insert(claim.cues.end(), quantity.subject.begin(), quantity.subject.end());
  }
  claim.is_hedged |= any_plays(tokens, Part::about);
  claim.content = std::move(quantity);
  return claim;
}

// A claim about a value neither bans nor calls for anything: "never more than 3" is "at most 3".
Claim affirmed(Claim claim) {
  if (claim.bans()) claim.modality = is_strict(claim.modality) ? Modality::must : Modality::should;
  return claim;
}

}  // namespace

std::vector<Claim> read_versions(const ClauseInContext& in) {
  std::vector<Claim> claims;
  const std::string_view verb = in.clause.family();
  if (in.clause.mood.negative || (in.clause.verb && !vocabulary::is_listed(verb, "taking a version"))) return claims;
  if (std::ranges::none_of(in.sentence, is_number)) return claims;
  const Tokens tokens = with_asides(in.clause.tokens);
  for (std::size_t i = 0; i < tokens.size() && !opens_subclause(tokens[i]); ++i) {
    const Token& next = at(tokens, i + 1);
    if (!is_number(tokens[i]) || !is_digit(tokens[i].lower.front()) || tokens[i].number > 999) continue;
    const Token* product = product_before(tokens, i, in.label);
    const Token& after = next.lower == "or more" ? at(tokens, i + 2) : next;
    const bool is_modifier = after.is_content() && after.kind == Token::Kind::word && !is_product(after) &&
                             verb != "target" && !vocabulary::is_listed(after.lower, "after a version");
    const bool is_one_of_several =
        next.after_hyphen || is_number(next) || (!next.is_content() && is_number(at(tokens, i + 2)));
    if (product == nullptr || is_modifier || is_one_of_several || !next.unit->name.empty()) continue;

    // Three digits for each of major, minor and patch; a part that is left out may be anything.
    Quantity version{.measure = fmt::format("{} version", in.lexicon.label_of_name(*product)),
                     .is_version = true,
                     .text = std::string(tokens[i].text)};
    double scale = 1e6;
    for (const auto part : split(tokens[i].lower, '.')) {
      version.low += scale * parse_number(part);
      version.high = version.low + scale - 1;
      scale /= 1000;
    }
    apply_bound(version, find_bound(tokens, i, i, in));
    const Clause alone = without_fellows(in.clause, tokens[i]);
    Claim claim = value_claim_from({alone, in.label, in.sentence, in.heading, in.lexicon}, [&](const Token& token) {
      return is_number(token) || is_product(token) || token.shape == Term::Shape::name ||
             !is_specific(token, in.lexicon) || vocabulary::is_listed(token.lower, "after a version");
    });
    claim.cues = {std::string(product->key)};
    claim.content = std::move(version);
    claims.push_back(std::move(claim));
  }
  return claims;
}

std::vector<Claim> read_amounts(const ClauseInContext& in) {
  std::vector<Claim> claims;
  const auto is_reading = [](const Token& token) { return vocabulary::is_listed(token.lower, "of readings"); };
  if (std::ranges::none_of(in.sentence, is_number) || std::ranges::any_of(in.sentence, is_reading)) return claims;
  const Tokens tokens = with_asides(in.clause.tokens);
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const Token& next = at(tokens, i + 1);
    // A number in a condition is a trigger, unless what it triggers is a repair.
    const bool is_deadline = tokens[i].plays(Part::after) && at(tokens, i - 1).key == "timeout";
    if (opens_subclause(tokens[i]) && !is_remedy(in) && !is_deadline) break;
    if (!is_number(tokens[i]) || product_before(tokens, i, in.label) != nullptr) continue;
    // "By 5%" is a change, and "all 4 files" are those at hand.
    if (const Token& before = at(tokens, i - 1); before.lower == "by" || before.lower == "all" || is_number(before))
      continue;
    // "Column 74 of the ledger" counts nothing.
    if (!at(tokens, i - 1).unit->name.empty() && next.plays(Part::of)) continue;
    const bool is_joined = is_number(next) && next.after_hyphen;
    const auto last = is_joined ? i + 1 : next.plays(Part::to) && is_number(at(tokens, i + 2)) ? i + 2 : i;
    if (auto claim = read_amount(tokens, i, last, in)) claims.push_back(affirmed(std::move(*claim)));
    i = last;
  }
  return claims;
}

}  // namespace rcg::extract
