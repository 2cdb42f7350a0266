#include "rcg/judge/situation.hpp"

#include <optional>
#include <span>

#include "judge/cases.hpp"
#include "judge/facets.hpp"
#include "rcg/glob/glob.hpp"
#include "rcg/support/error.hpp"
#include "rcg/support/text.hpp"
#include "rcg/vocabulary/word_lists.hpp"

namespace rcg::judge {
namespace {

using Role = Phrase::Role;

Fit fit_if(bool is_so, bool is_negated) { return is_so != is_negated ? Fit::met : Fit::excluded; }

// A written path may start at any folder.
bool is_within(const std::string& target, const std::string& written) {
  try {
    auto patterns = glob::from_written(written);
    for (std::string& pattern : patterns) pattern.insert(0, pattern.starts_with("**") ? "" : "**/");
    return takes_in(patterns, target);
  } catch (const Error&) {
    return false;
  }
}

std::optional<Fit> fit_of_paths(const Phrase& limit, const Situation& situation) {
  std::optional<Fit> fit;
  for (const Term& term : limit.terms) {
    if (term.shape != Term::Shape::path || fit == Fit::met) continue;
    const bool is_in_task = std::ranges::any_of(
        situation.task_words, [&](const Phrase& word) { return is_within(word.terms.front().key, term.key); });
    if (is_in_task || !situation.target.empty())
      fit = fit_if(is_in_task || is_within(situation.target, term.key), limit.is_negated);
  }
  return fit;
}

std::optional<Fit> fit_of_facets(const Phrase& limit, const Situation& situation) {
  std::vector<Facet> known = facets_of_globs({situation.target});
  std::vector<Facet> denied;
  for (const Phrase& word : situation.task_words)
    std::ranges::copy(word.facets, std::back_inserter(word.is_negated ? denied : known));
  // A task is no kind of task but those that it names, and a file is no test unless its path says so.
  const bool has_task = std::ranges::any_of(situation.task_words, [](const Phrase& word) {
    const auto is_routine = [](const std::string& key) { return vocabulary::is_listed(key, "routine work"); };
    return word.is_telling() && !is_routine(word.terms.front().key) && std::ranges::none_of(word.implied, is_routine);
  });
  if (has_task) known.push_back({"task", ""});
  if (!situation.target.empty() && limit.role != Role::purpose) known.push_back({"code", ""});
  if (!rival_facet(limit.facets, known).empty() ||
      std::ranges::find_first_of(limit.facets, denied) != limit.facets.end())
    return fit_if(false, limit.is_negated);
  if (std::ranges::find_first_of(limit.facets, known) != limit.facets.end()) return fit_if(true, limit.is_negated);
  return std::nullopt;
}

Fit fit_of_words(const Phrase& limit, const Situation& situation) {
  std::size_t telling = 0;
  std::size_t found = 0;
  bool is_denied = false;
  for (const Term& term : limit.terms) {
    if (!term.is_telling() || vocabulary::is_listed(term.key, "routine work")) continue;
    ++telling;
    const auto says_it = [&](const Phrase& word) {
      return word.terms.front().key == term.key || contains(word.implied, term.key);
    };
    const auto word = std::ranges::find_if(situation.task_words, says_it);
    found += word != situation.task_words.end() || std::ranges::any_of(situation.path_words, says_it) ? 1 : 0;
    is_denied |= word != situation.task_words.end() && word->is_negated;
  }
  if (telling == 0) return Fit::assumed;
  if (found > 0 && (limit.is_list || 2 * found >= telling)) return fit_if(!is_denied, limit.is_negated);
  if (limit.role == Role::when && found == 0 && std::ranges::any_of(situation.task_words, &Phrase::is_telling))
    return fit_if(false, limit.is_negated);
  const bool is_a_case = limit.role == Role::when || limit.role == Role::condition ||
                         std::ranges::any_of(limit.facets, [](const Facet& facet) {
                           return facet.name == "task" || facet.name == "platform";
                         });
  return is_a_case ? Fit::open : Fit::assumed;
}

}  // namespace

Fit fit_of(const Phrase& limit, const Claim* claim, const Situation& situation) {
  const auto telling = static_cast<std::size_t>(std::ranges::count_if(limit.terms, &Term::is_telling));
  // "JavaScript injection" has a subject, where "Python" and "for hotfixes" name no more than a case.
  const bool is_only_a_case = telling <= limit.facets.size() + (limit.role >= Role::lead_in ? 0 : 1);
  if (limit.role >= Role::lead_in) {
    Phrase part = limit;
    std::erase_if(part.facets, [](const Facet& facet) {
      const std::string& kind = facet.name == "task" ? facet.value : facet.name;
      return !vocabulary::is_listed(kind, "confining headings");
    });
    return is_only_a_case ? fit_of_facets(part, situation).value_or(Fit::assumed) : Fit::assumed;
  }
  std::optional<Fit> fit = fit_of_paths(limit, situation);
  // "Use the helpers in `lib/`" holds everywhere.
  const bool says_where_it_is = limit.role == Role::place && claim != nullptr && claim->as<Act>() != nullptr &&
                                !claim->bans() && limit.text.starts_with("in ");
  if (fit == Fit::excluded && says_where_it_is) return Fit::assumed;
  if (!fit && (is_only_a_case || limit.role >= Role::when)) fit = fit_of_facets(limit, situation);
  if (fit == Fit::excluded && says_where_it_is && vocabulary::is_listed(claim->as<Act>()->verb, "with a destination"))
    return Fit::assumed;
  if (fit == Fit::excluded && (limit.role == Role::before || limit.role == Role::after || limit.role == Role::label) &&
      std::ranges::none_of(limit.facets, [](const Facet& facet) { return facet.name == "language"; }))
    fit = Fit::assumed;
  // "Between tests" and "about tests" say nothing of where.
  if (fit == Fit::excluded && limit.role == Role::place &&
      vocabulary::is_listed(opening_word(limit), "naming no place"))
    return Fit::assumed;
  if (!fit) fit = fit_of_words(limit, situation);
  if (limit.role == Role::exception) return fit == Fit::met ? Fit::excluded : Fit::assumed;
  return *fit;
}

std::vector<const Phrase*> limits_of(const Statement& statement, const Claim* claim) {
  std::vector<const Phrase*> limits;
  for (const Phrase& limit : claim != nullptr ? std::span(claim->limits) : std::span<const Phrase>())
    limits.push_back(&limit);
  for (const Phrase& heading : statement.context) limits.push_back(&heading);
  return limits;
}

bool takes_in(const std::vector<std::string>& globs, const std::string& target) {
  if (target.empty()) return !globs.empty();
  if (target.ends_with('/'))
    return glob::witness(globs, {target == "/" ? "*" : glob::escape(target) + '*'}).has_value();
  return glob::list_matches(globs, target);
}

}  // namespace rcg::judge
