// Two rules fill one open slot differently: where a thing goes, what to use for a job, what a setting is.

#include <fmt/format.h>

#include "detect/clash.hpp"
#include "detect/context.hpp"
#include "detect/phrases.hpp"
#include "detect/subjects.hpp"
#include "rcg/support/text.hpp"
#include "rcg/vocabulary/tables.hpp"
#include "rcg/vocabulary/word_lists.hpp"

namespace rcg::detect {
namespace {

struct Filling {
  Keys subject;
  Keys values;
  std::string text;
  bool path = false;
  bool command = false;
};
using Filled = Stance<Filling>;

bool is_literal(const Term& term) { return term.shape >= Shape::name; }

std::string text_of_values(const Clause& clause, const Keys& values) {
  std::vector<std::string> texts;
  for (const auto& phrase : clause.phrases) {
    const auto is_value = [&](const Term& term) { return contains(values, term.key); };
    if (phrase.role <= Role::purpose && any_term(phrase, is_value)) texts.push_back(phrase.text);
  }
  return join(texts, " or ");
}

// "Plans go in `docs/plans/`"
std::optional<Filling> read_location(const Clause& clause) {
  if (!is_adding_verb(clause.verb) && (!clause.verb.empty() || clause.form == Clause::Form::directive) &&
      clause.verb != "split" && clause.verb != "move")
    return std::nullopt;
  Filling filling;
  filling.values = keys_in(clause, [](const Phrase& phrase, const Term& term) {
    return phrase.role == Role::place && term.shape == Shape::path;
  });
  filling.subject = keys_in(clause, [&](const Phrase& phrase, const Term& term) {
    // "… into packages under `lib/`"
    const bool before_path = phrase.role == Role::place && !is_literal(phrase.terms.back()) &&
                             &phrase != &clause.phrases.back() && (&phrase)[1].role == Role::place &&
                             (&phrase)[1].terms.back().shape == Shape::path;
    return phrase.role <= Role::object || ((phrase.role == Role::purpose || before_path) && !is_literal(term));
  });
  if (filling.subject.empty())
    filling.subject = keys_in(clause, [](const Phrase& phrase, const Term&) { return phrase.role == Role::label; });
  // "Tools go in …": a word that says little is enough here.
  for (const auto& phrase : clause.phrases) {
    if (filling.subject.empty() && phrase.role == Role::object && phrase.terms.back().key != "file" &&
        phrase.terms.back().key != "code")
      filling.subject.push_back(phrase.terms.back().key);
  }
  if (filling.values.empty() || filling.subject.empty()) return std::nullopt;
  filling.text = text_of_values(clause, filling.values);
  return filling;
}

// "Use `X` for dates", "Base branch: `X`": every word is the same but the code.
std::optional<Filling> read_open_slot(const Clause& clause, std::string_view text) {
  if (clause.commands.size() > 1) return std::nullopt;
  if (clause.form == Clause::Form::recipe || (clause.form == Clause::Form::listing && !clause.verb.empty()) ||
      (is_adding_verb(clause.verb) && clause.form == Clause::Form::directive && clause.commands.empty()) ||
      clause.verb == "modify" || clause.verb == "read")
    return std::nullopt;
  // A value is the whole of its phrase, or follows the thing that it names, and there is one of it.
  const bool naming = vocabulary::is_listed(clause.verb, "naming");
  const auto is_value = [&](const Phrase& phrase) {
    return (phrase.role == Role::object || phrase.role == Role::means || phrase.role == Role::place) &&
           has_essential(phrase) &&
           (std::all_of(phrase.terms.begin(), phrase.terms.end(),
                        [](const Term& term) { return term.shape != Shape::word; }) ||
            (naming && phrase.terms.back().shape >= Shape::code));
  };
  if (std::count_if(clause.phrases.begin(), clause.phrases.end(), is_value) != 1) return std::nullopt;
  Filling filling;
  filling.values =
      keys_in(clause, [&](const Phrase& phrase, const Term& term) { return is_value(phrase) && is_literal(term); });
  const auto& value = *std::find_if(clause.phrases.begin(), clause.phrases.end(), is_value);
  // A practice or a quoted phrase fills no slot.
  // Two commands are rivals only as programs, and only where one claims the whole job.
  if (!clause.commands.empty()) filling.values = {clause.commands.front().words.front()};
  filling.command = !clause.commands.empty();
  if ((value.terms.size() > 2 && !filling.command && !naming) || (filling.command && value.role != Role::means) ||
      (value.terms.back().shape == Shape::name && clause.choices.empty() && !is_upper(value.text.front())))
    return std::nullopt;
  filling.path = value.terms.back().shape == Shape::path && !filling.command;
  filling.subject = keys_in(clause, [&](const Phrase& phrase, const Term& term) {
    // A lead-in's condition is common to all its items, and names the job of none.
    if (phrase.role == Role::condition && !has_text(text, phrase.text)) return false;
    return phrase.role <= Role::after && phrase.role != Role::manner && !(is_value(phrase) && is_literal(term));
  });
  const auto label = std::find_if(clause.phrases.rbegin(), clause.phrases.rend(),
                                  [](const Phrase& phrase) { return phrase.role == Role::label; });
  if (filling.subject.empty() && label != clause.phrases.rend() && has_text(text, label->text))
    filling.subject = keys_in(clause, [&](const Phrase& phrase, const Term&) { return &phrase == &*label; });
  std::erase_if(filling.subject, [](const std::string& key) { return is_adding_verb(key); });
  // "In tests" says where, which leaves open what for.
  const bool says_what_for = std::any_of(clause.phrases.begin(), clause.phrases.end(), [](const Phrase& phrase) {
    const auto words = std::count_if(phrase.terms.begin(), phrase.terms.end(),
                                     [](const Term& term) { return term.shape == Shape::word; });
    return phrase.role == Role::purpose || phrase.role == Role::label ||
           (phrase.role <= Role::object && phrase.terms.back().shape == Shape::word) ||
           ((phrase.role == Role::subject || phrase.role == Role::condition) && words >= 2);
  });
  const auto is_facet = [&](const std::string& key) {
    return std::any_of(clause.facets.begin(), clause.facets.end(),
                       [&](const Facet& facet) { return facet.value.starts_with(key); });
  };
  if (!says_what_for || (clause.form == Clause::Form::listing && value.role != Role::object) ||
      std::all_of(filling.subject.begin(), filling.subject.end(), is_facet))
    return std::nullopt;
  if (!is_plain_verb(clause.verb) && !is_adding_verb(clause.verb) && !naming && !contains(filling.subject, clause.verb))
    filling.subject.push_back(clause.verb);
  filling.text = text_of_values(clause, filling.values);
  return filling;
}

// One folder inside the other is a refinement.
bool overlap(const Keys& a, const Keys& b) {
  return std::any_of(a.begin(), a.end(), [&](const std::string& ours) {
    return std::any_of(b.begin(), b.end(), [&](const std::string& theirs) {
      return has_text("/" + ours + "/", "/" + theirs + "/") || has_text("/" + theirs + "/", "/" + ours + "/");
    });
  });
}

// "Here if it is shared" and "there if it is not reused" divide the cases between them.
bool have_separate_cases(const Claim& a, const Claim& b) {
  const auto case_of = [](const Claim& claim) {
    return keys_in(*claim.clause, [](const Phrase& phrase, const Term&) {
      return phrase.role == Role::condition || phrase.role == Role::when;
    });
  };
  const Keys ours = case_of(a);
  const Keys theirs = case_of(b);
  return !ours.empty() && !theirs.empty() && compare_subjects(ours, theirs) != Subjects::same;
}

void report(const Filled& a, const Filled& b, double confidence, std::string_view slot, Clashes& clashes) {
  if (confidence == 0 || overlap(a.value.values, b.value.values) ||
      (are_neighbours(*a.claim, *b.claim) && (*a.claim)->form != Clause::Form::directive))
    return;
  if (!extra_facets(*a.claim, *b.claim).empty() && !extra_facets(*b.claim, *a.claim).empty()) confidence *= 0.85;
  if (in_same_section(*a.claim, *b.claim) && (*a.claim)->verb == (*b.claim)->verb) confidence *= 0.8;
  // Two accounts of where something is are often of two things with one name.
  if ((*a.claim)->form == Clause::Form::statement && (*b.claim)->form == Clause::Form::statement)
    confidence = std::min(confidence, 0.8);
  if (have_separate_cases(*a.claim, *b.claim)) confidence *= 0.7;
  clashes.push_back({a.claim, b.claim, FindingType::implicit_contradiction,
                     confidence * shared_setting(*a.claim, *b.claim,
                                                 count_shared(a.value.subject, b.value.subject) != 1 ? Likeness::same
                                                                                                     : Likeness::close),
                     fmt::format("They name different {}: {} against {}.", slot, a.value.text, b.value.text)});
}

// 1 for the same words, less for nearly the same, else 0.
double likeness(const Filled& a, const Filled& b) {
  const auto& ours = a.value.subject;
  const auto& theirs = b.value.subject;
  const auto shared = count_shared(ours, theirs);
  if (shared == ours.size() && shared == theirs.size()) return 1;
  const bool close = shared >= 2 && 2 * shared >= ours.size() + theirs.size() - shared;
  return close && (!in_same_section(*a.claim, *b.claim) || (*a.claim)->verb != (*b.claim)->verb) ? 0.9 : 0;
}

bool is_framed(const Claim& claim) { return has_role(*claim.clause, Role::topic); }

bool is_firm(const Claim& claim) { return claim->universal || claim->exclusive; }

}  // namespace

Clashes detect_slots(const Claims& claims) {
  static const auto generic = vocabulary::table("commands")["generic settings"].items("words");
  Stances<Filling> locations;
  Stances<Filling> slots;
  Stances<Filling> settings;
  for (const auto& claim : claims) {
    if (!claim.demands() || claim->modality == Modality::may) continue;
    if (const auto location = read_location(*claim.clause)) {
      locations.add({&claim, *location}, location->subject, location->subject, location->subject);
    } else if (const auto slot = read_open_slot(*claim.clause, claim.rule->text)) {
      slots.add({&claim, *slot}, slot->subject, slot->subject, slot->subject);
    }
    for (const auto& [name, value] : claim->assignments) {
      if (!contains(generic, name))
        settings.add({&claim, {{}, {value}, fmt::format("`{} = {}`", name, value)}}, {name}, {name},
                     own_words(*claim.clause));
    }
  }
  Clashes clashes;
  locations.for_each_pair([&](const Filled& a, const Filled& b) {
    report(a, b,
           likeness(a, b) * ((*a.claim)->verb == "put" && (*b.claim)->verb == "put"   ? 0.87
                             : (*a.claim)->verb == "put" || (*b.claim)->verb == "put" ? 0.82
                                                                                      : 0.68),
           "places for the same thing", clashes);
  });
  slots.for_each_pair([&](const Filled& a, const Filled& b) {
    const bool listed = (*a.claim)->form == Clause::Form::listing && (*b.claim)->form == Clause::Form::listing;
    // Items under one lead-in are a list of several things, and a path is no rival to a name.
    if ((listed && (a.claim->file == b.claim->file || a.value.path)) || a.value.path != b.value.path) return;
    const bool firm = is_firm(*a.claim) || is_firm(*b.claim);
    if ((a.value.command || b.value.command) &&
        (!firm || (a.claim->file == b.claim->file && is_framed(*a.claim) && is_framed(*b.claim))))
      return;
    // The catalogue knows best about two of its own options.
    if (!(*a.claim)->choices.empty() && !(*b.claim)->choices.empty() && !(a.value.command && b.value.command)) return;
    // Under two headings of one file, one word in common is two cases.
    if (a.value.subject.size() == 1 && (a.claim->file == b.claim->file && is_framed(*a.claim) && is_framed(*b.claim)))
      return;
    report(a, b, likeness(a, b) * (a.value.subject.size() > 1 ? 0.76 : 0.68) * (firm ? 1.12 : 1),
           "things for the same job", clashes);
  });
  settings.for_each_pair([&](const Filled& a, const Filled& b) {
    report(a, b,
           a.claim->file == b.claim->file && (*a.claim)->form != Clause::Form::directive ? 0
           : in_same_section(*a.claim, *b.claim)                                         ? 0
                                                                                         : 0.7,
           "values for one setting", clashes);
  });
  return clashes;
}

}  // namespace rcg::detect
