#include "rcg/checks/checks.hpp"

#include <numeric>

#include "checks/check.hpp"
#include "rcg/support/pattern.hpp"

namespace rcg::checks {
namespace {

constexpr std::pair<std::string_view, Candidates (*)(const Input&)> kChecks[] = {
    {"approval", approval},
    {"banned_in_example", banned_in_example},
    {"banned_in_recipe", banned_in_recipe},
    {"blanket_permission", blanket_permission},
    {"dead_permission", dead_permission},
    {"denied_order", denied_order},
    {"file_location", file_location},
    {"opposite_flags", opposite_flags},
    {"opposite_orders", opposite_orders},
    {"permitted_ban", permitted_ban},
    {"rival_choices", rival_choices},
    {"rival_command", rival_command},
    {"step_order", step_order},
    {"twin_lines", twin_lines},
    {"two_amounts", two_amounts},
    {"two_destinations", two_destinations},
    {"two_settings", two_settings},
    {"two_versions", two_versions},
    {"undeclared_exception", undeclared_exception},
};

std::string_view folder_holding(const std::vector<std::string>& globs) {
  std::string_view common = globs.empty() ? std::string_view() : globs.front();
  common = common.substr(0, common.find_first_of("*?[{\\"));
  for (const auto& glob : globs) {
    const auto end = std::mismatch(common.begin(), common.end(), glob.begin(), glob.end()).first;
    common = common.substr(0, static_cast<std::size_t>(end - common.begin()));
  }
  return common.substr(0, common.rfind('/') + 1);
}

// What stands under a date is an entry of a log.
bool is_dated(const std::string& section) {
  if (std::ranges::count_if(section, is_digit) < 8) return false;
  static const Pattern dated(R"((?:\A|> )\[?\d{4}-\d\d-\d\d)");
  return dated.is_in(section);
}

bool repeats(const Statement& first, const Statement& again) {
  return std::tie(first.scope, first.declared, first.context, first.claims) ==
         std::tie(again.scope, again.declared, again.context, again.claims);
}

}  // namespace

Input::Input(const Corpus& corpus, std::span<const std::size_t> chosen) {
  std::map<std::pair<std::string_view, std::string_view>, std::size_t> seen;  // in this file, by id and section
  const RuleFile* file = nullptr;
  statements_.reserve(chosen.size());
  for (const std::size_t index : chosen) {
    const Statement& statement = corpus.statements[index];
    if (file == nullptr || file->path != statement.place.file) {
      file = corpus.file(statement.place.file);
      seen.clear();
    }
    const auto [first, is_new] = seen.try_emplace({statement.id, statement.section}, statements_.size());
    if (!is_new && repeats(*statements_[first->second].statement, statement)) {
      statements_[first->second].side.copies.push_back(index);
    } else {
      statements_.push_back({{index}, &statement, file, folder_holding(statement.scope->globs)});
    }
  }
  for (const Located& located : statements_) {
    if (!located.statement->claims.empty() && is_dated(located.statement->section)) continue;
    for (const Claim& claim : located.statement->claims)
      (located.statement->declared->controls.empty() ? prose_ : controls_).push_back({&located, &claim});
  }
}

std::vector<Candidate> propose(const Corpus& corpus, std::span<const std::size_t> chosen) {
  const Input input(corpus, chosen);
  std::vector<Candidate> all;
  for (const auto& [name, check] : kChecks) {
    for (Candidate& candidate : check(input)) all.emplace_back(std::move(candidate)).check = name;
  }
  return all;
}

std::vector<Candidate> propose(const Corpus& corpus) {
  std::vector<std::size_t> all(corpus.statements.size());
  std::iota(all.begin(), all.end(), 0);
  return propose(corpus, all);
}

}  // namespace rcg::checks
