#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <span>

#include "rcg/support/paths.hpp"
#include "rcg/support/pattern.hpp"
#include "rcg/vocabulary/tables.hpp"
#include "stale/inquiry.hpp"

namespace rcg::stale {
namespace {

using Languages = std::set<std::string>;

// A claim in the terms of a fact.
struct StatedSetting {
  std::string name;
  std::string value;
  bool is_aim = false;  // a team may aim higher than its tools insist
};

Pattern setting_words(std::string_view row) {
  return Pattern(R"((?i)\b)" + Pattern::any_of(vocabulary::table("mentions")["settings"].items(row)) + R"(\b)");
}

std::optional<StatedSetting> setting_of(const Claim& claim, const Statement& statement) {
  static const Pattern enforced = setting_words("enforced");
  static const Pattern width = setting_words("widths");
  // "80 to 100", "PEP 8", "line 40", "tabs of width 4"
  static const Pattern other_number(R"(\d ?(?:-|–|to|and) ?\d|[A-Z]{2}[ -]?\d|#\d|(?i:\blines? \d|\btabs?\b))");
  if (claim.is_hedged || claim.is_exception || claim.form == Claim::Form::example) return std::nullopt;
  if (const auto* amount = claim.as<Quantity>()) {
    if (other_number.is_in(statement.text)) return std::nullopt;
    if (amount->measure == facts::kCoverage && std::isfinite(amount->low) && amount->low > 0)
      return StatedSetting{amount->measure, fmt::format("{}", amount->low), !enforced.is_in(statement.text)};
    if ((amount->measure == facts::kLineLength && width.is_in(statement.text) && std::isfinite(amount->high) &&
         (amount->low <= 0 || amount->low == amount->high)) ||
        (amount->measure == facts::kIndentation && amount->low == amount->high))
      return StatedSetting{amount->measure, fmt::format("{}", amount->high)};
  }
  const auto* choice = claim.as<Choice>();
  if (choice == nullptr || claim.bans() || !choice->alongside.empty() ||
      (choice->decision != facts::kIndentation && choice->decision != facts::kQuoteStyle))
    return std::nullopt;
  return StatedSetting{choice->decision, choice->option};
}

void add_languages(const std::vector<Facet>& facets, Languages& languages) {
  for (const Facet& facet : facets) {
    if (facet.name == "language") languages.insert(facet.value);
  }
}

// Those of the statement, or else of its headings, or else of its file's globs. Empty: any.
Languages languages_of(const Claim& claim, const Statement& statement) {
  static const Pattern extension(R"((?<=[.,{])\w+(?=[,}]|\z))");
  Languages languages;
  add_languages(claim.facets, languages);
  for (auto above = statement.context->rbegin(); languages.empty() && above != statement.context->rend(); ++above)
    add_languages(above->facets, languages);
  for (const std::string& glob : languages.empty() ? statement.scope->globs : std::vector<std::string>()) {
    for (const Pattern::Match& match : extension.find_all(glob))
      languages.insert(facts::language_of_extension(match[0]));
  }
  return languages;
}

// A number of spaces is also "space". Nothing where the fact does not tell, as "space" does not of 4.
std::optional<bool> agrees(const StatedSetting& stated, const std::string& value) {
  if (stated.is_aim) return parse_number(stated.value) >= parse_number(value);
  if (stated.name != facts::kIndentation || (is_digit(stated.value.front()) && is_digit(value.front())))
    return stated.value == value;
  if (stated.value == "tab" && is_digit(value.front())) return std::nullopt;
  if (stated.value == "tab" || value == "tab") return stated.value == value;
  return is_digit(stated.value.front()) ? std::nullopt : std::optional(true);
}

void check_setting(Inquiry& inquiry, const Source& source, const Statement& statement, const StatedSetting& stated,
                   const Languages& languages) {
  std::vector<const Fact*> facts;
  for (const Fact& fact : inquiry.project.facts()) {
    if (fact.kind == Fact::Kind::setting && fact.name == stated.name && source.is_ruled_by(fact.place.file) &&
        (languages.empty() || languages.contains(fact.subject) ||
         // A setting for all the files of one part says nothing of a language that the part may lack.
         (fact.subject.empty() && is_below(source.path, folder_of(fact.place.file)))))
      facts.push_back(&fact);
  }
  const int line = statement.place.line;
  const Fact* against = nullptr;
  for (const Fact* fact : facts) {
    const std::optional<bool> verdict = agrees(stated, fact->value);
    if (verdict == true) return inquiry.note(source, line, "setting", stated.value, true, fact->place);
    if (verdict == false && (against == nullptr || (against->subject.empty() && !languages.empty()))) against = fact;
  }
  if (against == nullptr || inquiry.is_blind(source)) return;
  inquiry.note(source, line, "setting", stated.value, false, against->place);
  Report report{line, "setting",
                fmt::format("this line gives the {} as {}, but {} has {}", stated.name, stated.value,
                            against->place.file, against->value),
                against->place};
  const std::optional<Loss> loss = inquiry.project.loss_of(
      facts::FactQuery{fmt::format("setting {} {}", stated.name, stated.value),
                       is_digit(stated.value.front()) ? stated.value : "", [&](const Fact& old) {
                         return old.kind == Fact::Kind::setting && old.name == stated.name && old.value == stated.value;
                       }});
  if (loss) report.message += fmt::format(" since {}", inquiry.author_of(loss->when));
  inquiry.report(source, std::move(report));
}

}  // namespace

void check_settings(Inquiry& inquiry, const Source& source) {
  if (source.is_occasional() || !inquiry.wants("stale_fact", "setting")) return;
  const auto file_of = [](const Statement& each) -> const std::string& { return each.place.file; };
  const std::span statements(std::ranges::lower_bound(inquiry.corpus.statements, source.file.path, {}, file_of),
                             std::ranges::upper_bound(inquiry.corpus.statements, source.file.path, {}, file_of));
  for (const Statement& statement : statements) {
    std::vector<std::pair<StatedSetting, const Claim*>> stated;
    for (const Claim& claim : statement.claims) {
      if (auto setting = setting_of(claim, statement)) stated.emplace_back(std::move(*setting), &claim);
    }
    if (stated.empty()) continue;
    static const Pattern narrower = setting_words("narrower");
    if (narrower.is_in(statement.text) || narrower.is_in(statement.section)) continue;
    std::set<std::string> names;
    for (const auto& [setting, claim] : stated) {
      const std::size_t known = inquiry.outcome.diagnostics.size();
      if (!names.contains(setting.name))
        check_setting(inquiry, source, statement, setting, languages_of(*claim, statement));
      if (inquiry.outcome.diagnostics.size() > known) names.insert(setting.name);
    }
  }
}

}  // namespace rcg::stale
