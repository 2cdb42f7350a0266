#include "explain/relevance.hpp"

#include <fmt/format.h>

#include "rcg/support/text.hpp"
#include "rcg/vocabulary/word_lists.hpp"

namespace rcg::explain {
namespace {

// These say nothing without their object.
bool is_empty_verb(std::string_view verb) {
  return verb.empty() || vocabulary::is_listed(verb, "empty without an object");
}

std::vector<std::string> object_keys(const Clause& clause) {
  std::vector<std::string> keys;
  for (const Phrase& phrase : clause.phrases) {
    if (phrase.role != Phrase::Role::object) continue;
    for (const Term& term : phrase.terms) {
      if (term.shape != Term::Shape::light) keys.push_back(term.key);
    }
  }
  return keys;
}

}  // namespace

Relevance::Relevance(const std::string& action, const Wording& wording) : wording_(wording) {
  for (const Fragment& fragment : wording.reader().fragments(action)) {
    for (const Word& word : fragment.words) {
      const bool is_verb = &word == &fragment.words.front() && !word.verb.empty() &&
                           (fragment.kind == Fragment::Kind::main || fragment.kind > Fragment::Kind::purpose);
      if (word.negated) continue;
      if (is_verb) {
        verbs_.push_back(word);
      } else if (word.shape != Term::Shape::light) {
        things_.push_back(word);
      }
    }
  }
}

// The clause has the action's verb, and no object that sets it apart.
bool Relevance::governs(const Clause& clause) const {
  const auto objects = object_keys(clause);
  return std::ranges::any_of(verbs_, [&](const Word& verb) {
    const auto takes_in_verb = [&](const std::string& key) { return contains(verb.senses, key); };
    if (is_empty_verb(clause.verb) && !objects.empty() && std::ranges::all_of(objects, takes_in_verb))
      return !is_empty_verb(verb.verb);
    if (clause.verb != verb.verb) return false;
    if (is_empty_verb(verb.verb)) return things_.empty();
    return clause.whole_act || things_.empty() || objects.empty();
  });
}

std::string Relevance::match(const Statement& rule) const {
  if (std::ranges::any_of(rule.clauses, [&](const Clause& clause) { return governs(clause); }))
    return "it governs this action";
  Words words = wording_.reader().words(rule.text);
  // "Bash(git push:*)" is no sentence, but what it matches can be read.
  for (const Control& control : rule.declared.controls) {
    for (std::string pattern : control.patterns) {
      if (control.target == Control::Target::command) std::erase(pattern, '*');
      std::ranges::move(wording_.reader().words('`' + std::string(trim(pattern)) + '`'), std::back_inserter(words));
    }
  }
  const Words heading = wording_.reader().words(last_heading(rule));
  const auto is_named = [&](const Word& thing, const Words& among) {
    const auto takes_it_in = [&](const Word& word) {
      return wording_.is_telling(word) && contains(thing.senses, word.key);
    };
    return wording_.find(thing, among) != nullptr ||
           (thing.shape >= Term::Shape::code && std::ranges::any_of(among, takes_it_in));
  };
  Words wanted = things_;
  for (const Word& verb : verbs_) {
    // "Before deploying, …" is about "deploy to staging", but "delete branches" is not about "delete a table".
    const bool is_other_object = std::ranges::find(rule.clauses, verb.verb, &Clause::verb) != rule.clauses.end();
    if (!is_empty_verb(verb.verb) && !is_other_object) wanted.push_back(verb);
  }
  for (const Word& thing : wanted) {
    if (is_named(thing, words)) return fmt::format(R"(it speaks of "{}")", thing.text);
  }
  for (const Word& thing : wanted) {
    if (is_named(thing, heading)) return fmt::format(R"(its heading speaks of "{}")", thing.text);
  }
  return "";
}

bool is_blanket(const Statement& rule) {
  return std::ranges::any_of(rule.clauses, [](const Clause& clause) {
    const bool names_nothing =
        object_keys(clause).empty() &&
        std::ranges::all_of(clause.phrases, [](const Phrase& phrase) { return phrase.names.empty(); });
    return clause.gate != Clause::Gate::none && clause.form == Clause::Form::directive && is_empty_verb(clause.verb) &&
           names_nothing;
  });
}

}  // namespace rcg::explain
