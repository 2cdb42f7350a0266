#include "explain/relevance.hpp"

#include <fmt/format.h>

#include <span>
#include <utility>

#include "rcg/support/text.hpp"
#include "rcg/vocabulary/word_lists.hpp"

namespace rcg::explain {
namespace {

bool is_empty_verb(std::string_view verb) { return vocabulary::is_listed(verb, "empty without an object"); }

bool denotes(const Phrase& word, std::string_view key) {
  return word.terms.front().key == key || contains(word.implied, key);
}

bool names_a_thing(const Phrase& word) {
  return !word.is_negated && word.is_telling() && !is_empty_verb(word.terms.front().key);
}

// The act has the task's verb, and no object that sets it apart.
bool governs(const Act& act, const std::vector<Phrase>& task) {
  const Phrase& verb = task.front();
  const auto takes_in_verb = [&](const Phrase& object) {
    return std::ranges::any_of(
               object.commands,
               [&](const Command& run) { return !run.act.empty() && denotes(verb, run.act.front()); }) ||
           (object.head() != nullptr && contains(verb.implied, object.head()->key));
  };
  if (is_empty_verb(act.verb) && names_a_thing(verb) && std::ranges::any_of(act.objects, takes_in_verb)) return true;
  if (verb.is_negated || !denotes(verb, act.verb)) return false;
  const bool has_things = std::any_of(task.begin() + 1, task.end(), names_a_thing);
  return is_empty_verb(act.verb)
             ? !has_things
             : act.is_whole || !has_things || std::ranges::none_of(act.objects, &Phrase::is_telling);
}

}  // namespace

std::string why_relevant(const Statement& rule, const std::vector<Phrase>& task) {
  if (task.empty()) return "";
  bool has_other_object = false;
  for (const Claim& claim : rule.claims) {
    const Act* act = claim.as<Act>();
    if (act != nullptr && governs(*act, task)) return "it governs this action";
    // "Before deploying, …" is about "deploy to staging", but "delete branches" is not about "delete a table".
    has_other_object |= act != nullptr && denotes(task.front(), act->verb);
  }
  const std::span things = std::span(task).subspan(has_other_object ? 1 : 0);
  for (const Phrase& thing : things) {
    if (names_a_thing(thing) &&
        std::ranges::any_of(rule.keys, [&](const std::string& key) { return denotes(thing, key); }))
      return fmt::format(R"(it speaks of "{}")", thing.text);
  }
  for (const Phrase& thing : rule.context.empty() ? things.first(0) : things) {
    if (names_a_thing(thing) &&
        std::ranges::any_of(rule.context.back().terms, [&](const Term& term) { return denotes(thing, term.key); }))
      return fmt::format(R"(its heading speaks of "{}")", thing.text);
  }
  return "";
}

bool share_a_word(const std::vector<Phrase>& a, const std::vector<Phrase>& b) {
  return std::ranges::find_first_of(a, b, [](const Phrase& ours, const Phrase& theirs) {
           return names_a_thing(ours) && denotes(ours, theirs.terms.front().key);
         }) != a.end();
}

bool is_blanket(const Statement& rule) {
  return rule.declared->controls.empty() && std::ranges::any_of(rule.claims, [](const Claim& claim) {
           const Act* act = claim.as<Act>();
           return act != nullptr && act->gate != Act::Gate::none && is_empty_verb(act->verb) &&
                  std::ranges::none_of(act->objects, &Phrase::is_telling);
         });
}

bool is_open_ended(const Statement& rule) {
  const auto is_document = [](const std::string& name) {
    return ascii_lower(name).ends_with(".md") || has_text(name, "://");
  };
  if (!rule.declared->controls.empty() || !std::ranges::all_of(rule.entities, is_document) ||
      std::ranges::any_of(rule.claims, [](const Claim& claim) {
        return claim.as<Choice>() != nullptr || claim.as<Quantity>() != nullptr;
      }))
    return false;
  std::string plain = ascii_lower(rule.text);
  std::ranges::replace_if(
      plain, [](char c) { return !is_alpha(c); }, ' ');
  std::string_view previous;
  return std::ranges::any_of(split_words(plain), [&](std::string_view word) {
    // "The approved formatter" is vague, and "unless approved" is not.
    const bool follows_article = vocabulary::is_listed(std::exchange(previous, word), "articles");
    return vocabulary::is_listed(word, "vague alone") ||
           (follows_article && vocabulary::is_listed(word, "vague after an article")) ||
           (!forbids(rule.modality) && vocabulary::is_listed(word, "pointing"));
  });
}

std::string spelt_out(std::string path) {
  path.resize(std::min(path.size(), path.find('.', path.rfind('/') + 2)));
  std::ranges::replace_if(
      path, [](char c) { return c == '/' || c == '_' || c == '-' || c == '.'; }, ' ');
  return path;
}

}  // namespace rcg::explain
