#include "explain/situation.hpp"

#include "explain/loading.hpp"
#include "rcg/glob/glob.hpp"
#include "rcg/support/error.hpp"
#include "rcg/support/text.hpp"
#include "rcg/vocabulary/tables.hpp"
#include "rcg/vocabulary/word_lists.hpp"

namespace rcg::explain {
namespace {

using Kind = Fragment::Kind;

// In words. What is longer names more than a case, unless it is worded as a condition.
constexpr std::size_t longest_case = 3;

bool is_auxiliary(const Facet& facet) {
  static const auto languages = vocabulary::table("facets")["traits"].items("auxiliary");
  return facet.name == "language" && contains(languages, facet.value);
}

bool has_value(const std::vector<Facet>& facets, const Facet& facet) {
  return std::ranges::any_of(
      facets, [&](const Facet& other) { return other.name == facet.name && other.value == facet.value; });
}

bool names_files(const Fragment& fragment) {
  return std::ranges::any_of(fragment.words, [](const Word& word) { return word.key == "file"; });
}

// "Put tests in `tests/`" says where they go, not where the rule holds.
bool names_destination(const Statement& rule) { return vocabulary::is_listed(rule.action_class, "with a destination"); }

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

Fit unless_negated(bool is_so, bool is_negated) { return is_so != is_negated ? Fit::met : Fit::excluded; }

}  // namespace

bool Limit::binds(const Clause& clause) const {
  const auto is_in = [&](const Phrase& phrase) {
    return phrase.role >= Phrase::Role::place && std::ranges::any_of(phrase.terms, [&](const Term& term) {
             return term.shape != Term::Shape::light &&
                    std::ranges::find(fragment.words, term.key, &Word::key) != fragment.words.end();
           });
  };
  return fragment.leads || std::ranges::any_of(clause.phrases, is_in);
}

const Limit* limit_on(const Clause& clause, const Limits& limits, Fit least, Fit most) {
  const auto found = std::ranges::find_if(
      limits, [&](const Limit& limit) { return limit.fit >= least && limit.fit <= most && limit.binds(clause); });
  return found == limits.end() ? nullptr : &*found;
}

const Limit* limit_against(const Statement& rule, const Limits& limits) {
  const Limit* limit = nullptr;
  for (const Clause& clause : rule.clauses) {
    limit = limit_on(clause, limits, Fit::unlikely);
    if (limit == nullptr) break;
  }
  return limit;
}

Situation::Situation(const Work& work, const Wording& wording)
    : work_(work),
      wording_(wording),
      task_(wording.reader().words(work.task)),
      mentioned_(task_),
      has_task_(std::ranges::any_of(task_, [&](const Word& word) { return wording.is_telling(word); })),
      facets_(detect::facets_of_path(work.target)) {
  for (const Word& word : task_)
    std::ranges::copy(word.facets, std::back_inserter(word.negated ? denied_facets_ : facets_));
  if (work.target.empty()) return;
  const std::string name = '`' + work.target.substr(work.target.rfind('/') + 1) + '`';
  for (const std::string& text : {spelt_out(work.target), name})
    std::ranges::move(wording.reader().words(text), std::back_inserter(mentioned_));
}

std::optional<Fit> Situation::fit_of_paths(const Fragment& fragment) const {
  std::optional<Fit> fit;
  for (const Word& word : fragment.words) {
    if (word.shape != Term::Shape::path || fit == Fit::met) continue;
    const bool is_in_task =
        std::ranges::any_of(task_, [&](const Word& given) { return is_within(given.text, word.text); });
    if (is_in_task || !work_.target.empty())
      fit = unless_negated(is_in_task || is_within(work_.target, word.text), word.negated);
  }
  return fit;
}

std::optional<Fit> Situation::fit_of_facet(const Fragment& fragment, const std::string& name) const {
  std::optional<Fit> fit;
  const auto known = std::ranges::find(facets_, name, &Facet::name);
  for (const Word& word : fragment.words) {
    for (const Facet& facet : word.facets) {
      if (facet.name != name) continue;
      if (has_value(facets_, facet)) return unless_negated(true, word.negated);
      // A Python file may hold SQL, and a TOML file may serve Python.
      const bool is_comparable =
          known != facets_.end() && (is_auxiliary(*known) == is_auxiliary(facet) || names_files(fragment));
      if (is_comparable || has_value(denied_facets_, facet)) fit = unless_negated(false, word.negated);
    }
  }
  return fit;
}

std::optional<Fit> Situation::fit_of_facets(const Fragment& fragment) const {
  std::optional<Fit> fit;
  for (const Word& word : fragment.words) {
    for (const Facet& facet : word.facets) fit = std::max(fit, fit_of_facet(fragment, facet.name));
  }
  return fit;
}

Fit Situation::fit_of_exception(const Fragment& fragment) const {
  if (std::max(fit_of_paths(fragment), fit_of_facets(fragment)) == Fit::met) return Fit::excluded;
  return fit_of_condition(fragment) == Fit::met ? Fit::excluded : Fit::assumed;
}

Fit Situation::fit_if_unmentioned(const Fragment& fragment, const Words& telling) const {
  const bool is_kind = std::ranges::any_of(telling, [&](const Word& word) { return wording_.is_kind_of_task(word); });
  const bool is_faceted = std::ranges::all_of(telling, [](const Word& word) { return !word.facets.empty(); });
  const bool is_about_tests = is_faceted && has_value(telling.front().facets, {"code", "test"});
  if (wording_.are_routine(fragment.words)) return Fit::assumed;
  if (is_about_tests && fragment.kind != Kind::state) return work_.target.empty() ? Fit::assumed : Fit::unlikely;
  if (has_task_ && (is_kind || (fragment.kind == Kind::activity && !is_faceted)))
    return unless_negated(false, telling.front().negated);
  // "For dates, use …" names a subject as often as a case.
  if (fragment.kind == Kind::purpose && !is_kind && !is_faceted) return has_task_ ? Fit::unlikely : Fit::assumed;
  return Fit::unknown;
}

Fit Situation::fit_of_condition(const Fragment& fragment) const {
  const std::optional<Fit> of_place = std::max(fit_of_paths(fragment), fit_of_facets(fragment));
  if (of_place == Fit::excluded) return Fit::excluded;

  Words telling;
  std::size_t found = 0;
  bool is_denied = false;
  bool is_kind_found = false;
  const Word* opposed = nullptr;
  for (const Word& word : fragment.words) {
    if (wording_.find_opposite(word, task_) != nullptr) opposed = &word;
    const bool is_settled = of_place && (word.shape == Term::Shape::path || !word.facets.empty());
    if (!wording_.is_telling(word) || is_settled || opposed == &word) continue;
    telling.push_back(word);
    const Word* mention = wording_.find(word, mentioned_);
    if (mention == nullptr) continue;
    ++found;
    is_denied |= mention->negated != word.negated;
    is_kind_found |= wording_.is_kind_of_task(word);
  }
  if (opposed != nullptr && (found > 0 || telling.empty())) return Fit::excluded;
  if (telling.empty()) {
    const auto is_said = [&](const Word& word) {
      return word.shape == Term::Shape::light || wording_.find(word, task_) != nullptr;
    };
    return of_place || (!task_.empty() && std::ranges::all_of(fragment.words, is_said)) ? Fit::met : Fit::assumed;
  }
  const bool is_kind_missing =
      !is_kind_found && std::ranges::any_of(telling, [&](const Word& word) { return wording_.is_kind_of_task(word); });
  const bool has_alternatives = has_text(fragment.text, " or ");
  if (found == 0 || (is_kind_missing && !has_alternatives && fragment.kind == Kind::place))
    return fit_if_unmentioned(fragment, telling);
  const bool is_enough = is_kind_found || has_alternatives ||
                         (fragment.kind == Kind::state ? 3 * found >= 2 * telling.size() : 2 * found >= telling.size());
  if (!is_enough) return Fit::unknown;
  return is_denied ? Fit::excluded : Fit::met;
}

// "… in tests", "… for hotfixes", "… before a release": only what is plainly a case limits the rule.
Fit Situation::fit_of_complement(const Fragment& fragment, const Statement& rule) const {
  const bool is_place = fragment.kind == Kind::place;
  if (fragment.words.size() > longest_case || (is_place && names_destination(rule))) return Fit::assumed;
  if (const auto fit = fit_of_facets(fragment); fit && fragment.kind != Kind::sequence) return *fit;
  if (const auto fit = fit_of_paths(fragment)) {
    // "Use the helpers in `lib/`" holds everywhere.
    const bool is_confined = !is_place || std::ranges::any_of(rule.clauses, [](const Clause& clause) {
      return forbids(clause.modality) || !clause.choices.empty() || !clause.quantities.empty();
    });
    if (*fit == Fit::met) return Fit::met;
    return is_confined ? Fit::unlikely : Fit::assumed;
  }
  Words cases = fragment.words;
  std::erase_if(cases, [&](const Word& word) {
    return is_place ? !has_value(word.facets, {"code", "test"}) : !wording_.is_kind_of_task(word);
  });
  if (cases.empty()) return Fit::assumed;
  const bool is_mentioned = std::ranges::any_of(cases, [&](const Word& word) {
    const Word* mention = wording_.find(word, mentioned_);
    return mention != nullptr && mention->negated == word.negated;
  });
  if (is_mentioned) return Fit::met;
  return (is_place ? !work_.target.empty() : has_task_) ? Fit::unlikely : Fit::assumed;
}

// A heading such as "Python", "Frontend" or "Hotfixes" confines the rules below it.
Fit Situation::fit_of_heading(const Fragment& fragment) const {
  const auto names_no_subject = [&](const Word& word) {
    return !word.facets.empty() || !wording_.is_telling(word) || wording_.names_document(word) ||
           wording_.names_case(word);
  };
  if (fragment.words.size() > longest_case || !std::ranges::all_of(fragment.words, names_no_subject))
    return Fit::assumed;
  std::optional<Fit> fit;
  for (const char* name : {"language", "tier", "platform"}) fit = std::max(fit, fit_of_facet(fragment, name));
  const auto is_other_case = [&](const Word& word) {
    return !wording_.names_case(word) || wording_.find(word, mentioned_) == nullptr;
  };
  const bool is_for_other_task =
      has_task_ && wording_.names_case(fragment.words.front()) && std::ranges::all_of(fragment.words, is_other_case);
  return fit == Fit::excluded || is_for_other_task ? Fit::unlikely : Fit::assumed;
}

Fit Situation::fit_of(const Fragment& fragment, const Statement& rule) const {
  if (fragment.kind == Kind::exception) return fit_of_exception(fragment);
  if (fragment.kind == Kind::direction) return fit_of_facet(fragment, "stage").value_or(Fit::assumed);
  const bool is_condition = fragment.kind == Kind::activity || fragment.kind == Kind::state ||
                            (fragment.leads && fragment.kind != Kind::sequence);
  return is_condition ? fit_of_condition(fragment) : fit_of_complement(fragment, rule);
}

Limits Situation::limits_of(const Statement& rule) const {
  Limits limits;
  if (is_enforced(rule)) return limits;

  const auto add = [&](std::string_view text, bool is_frame) {
    for (const Fragment& as_read : wording_.reader().fragments(text)) {
      const bool is_main = as_read.kind == Kind::main;
      if (is_main && !is_frame) continue;
      Fragment fragment = as_read;
      fragment.leads |= is_main;
      const Fit fit = is_main ? fit_of_heading(fragment) : fit_of(fragment, rule);
      limits.push_back({std::move(fragment), fit});
    }
  };
  const bool is_recipe = rule.clauses.front().form == Clause::Form::recipe;
  if (!is_recipe) add(rule.text, false);
  add(last_heading(rule), true);

  for (const Phrase& phrase : rule.clauses.front().phrases) {
    // "Python files must …" is confined as if by a heading.
    const bool is_sole_subject = phrase.role == Phrase::Role::subject && rule.clauses.size() == 1 &&
                                 std::ranges::count(rule.clauses.front().phrases, phrase.role, &Phrase::role) == 1;
    if (phrase.role == Phrase::Role::label || is_sole_subject) add(phrase.text, true);
  }
  // A lead-in, or the sentence after the rule, can add a condition that is not in its text.
  const Words own = wording_.reader().words(rule.text);
  const auto is_own = [&](const Word& word) { return wording_.find(word, own) != nullptr; };
  for (const std::string& condition : rule.conditions) {
    if (!std::ranges::all_of(wording_.reader().words(condition), is_own)) add(condition, false);
  }
  return limits;
}

}  // namespace rcg::explain
