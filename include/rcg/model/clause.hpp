#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "rcg/model/modality.hpp"

// The clause model: what extraction says about a rule, and all that the detectors see of it.
namespace rcg {

// A word or name, reduced to what it denotes: synonyms, inflections and translations share a key.
struct Term {
  enum class Shape : std::uint8_t {
    light,  // says little: "code", "existing"
    word,
    name,  // a tool or practice that the vocabulary knows
    code,  // written as code
    path,
  };

  std::string key;
  Shape shape = Shape::word;

  bool operator==(const Term&) const = default;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(key, shape);
  }
};

struct Phrase {
  enum class Role : std::uint8_t {
    subject,    // who or what acts: "*handlers* must log"
    object,     // "log *errors*"
    means,      // "with *slog*"
    place,      // "in *tests*"
    purpose,    // "for *debugging*"
    manner,     // "*by hand*"
    when,       // a recurring occasion, or a relative clause
    condition,  // a special case: "if *the build fails*"
    before,
    after,
    exception,  // "unless …", here or in the sentence that follows
    aside,      // examples and remarks in brackets
    label,      // "*Logging*: …", a table row's first cell, or the line that introduces a list
    topic,      // a heading
  };

  Role role = Role::object;
  bool alternative = false;          // listed with the phrase before it: "A, B or C"
  std::vector<Term> terms;           // the head comes last
  std::vector<std::string> implied;  // keys of what the terms are instances of: a path's folders, a broader word
  std::vector<std::string> names;    // the tools, paths and identifiers in it, canonically spelt
  std::vector<std::string> labels;   // the same for people to read: where a name is a stem, the word itself
  std::string text;

  bool operator==(const Phrase&) const = default;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(role, alternative, terms, implied, names, labels, text);
  }
};

// One value of a way to divide a project: language "python", tier "frontend".
struct Facet {
  std::string name;
  std::string value;
  bool stated = true;  // in the rule itself, not taken from a heading or a tool

  bool operator==(const Facet&) const = default;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(name, value, stated);
  }
};

// An option taken in a decision whose options exclude each other.
struct Choice {
  enum class Rivalry : std::uint8_t { sole, usual, loose };

  std::string decision;
  std::string option;
  Rivalry rivalry = Rivalry::sole;
  bool stated = false;                 // the clause is about this decision, and does not merely use the option
  bool per_kind = false;               // the decision has one answer for each kind of thing
  std::vector<std::string> kinds;      // the kinds named
  std::vector<std::string> subject;    // what else narrows it
  std::vector<std::string> alongside;  // other options that the same passage accepts

  bool operator==(const Choice&) const = default;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(decision, option, rivalry, stated, per_kind, kinds, subject, alongside);
  }
};

// The values that a clause accepts for one measure. An open end is infinite.
struct Quantity {
  std::string measure;
  bool general = false;  // the measure alone says what is measured, as "line length" does and "seconds" does not
  bool rough = false;
  double low = 0;
  double high = 0;
  std::vector<std::string> subject;
  std::string text;

  bool operator==(const Quantity&) const = default;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(measure, general, rough, low, high, subject, text);
  }
};

struct Command {
  std::vector<std::string> words;  // the program, then subcommands and arguments
  std::vector<std::string> flags;
  std::vector<std::string> opposed;  // flags that would undo one of `flags`
  std::string text;

  bool operator==(const Command&) const = default;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(words, flags, opposed, text);
  }
};

// `name = value`, written as code.
struct Assignment {
  std::string name;
  std::string value;

  bool operator==(const Assignment&) const = default;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(name, value);
  }
};

// "A takes precedence over B". Each is a path as written, or one of the two constants.
struct Ranking {
  static constexpr const char* this_file = ".";
  static constexpr const char* all_others = "*";

  std::string winner;
  std::string loser;

  bool operator==(const Ranking&) const = default;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(winner, loser);
  }
};

// One demand of a rule: who must do what, to which object, when.
struct Clause {
  enum class Form : std::uint8_t {
    directive,  // "Use tabs", "Tests must not sleep"
    statement,  // "We use tabs"
    listing,    // "Tabs"
    recipe,     // a line of a code block
  };
  enum class Gate : std::uint8_t { none, ask_first, unasked };

  Modality modality = Modality::should;
  Form form = Form::directive;
  Gate gate = Gate::none;
  std::string verb;                        // its family; empty if there is none
  std::string own_verb;                    // for people to read: "write" where the family is "create"
  std::vector<std::string> broader_verbs;  // "destructive" for "remove"
  std::vector<Phrase> phrases;
  std::vector<Facet> facets;

  bool universal = false;  // "always", "every"
  bool exclusive = false;  // "only"
  bool hedged = false;     // "where possible"
  bool waived = false;     // "no need to": it lifts a duty and bans nothing
  bool contrast = false;   // the rejected half of "X instead of Y"
  bool exception = false;  // says that it is an exception
  bool risky = false;      // its action can do damage
  bool whole_act = false;  // its verb needs no object, as "push" does not
  bool rejecting = false;  // it names its object without wanting it: "flag X", "replace X"
  int step = 0;            // position in a numbered list
  double certainty = 1;    // that the clause was read as meant

  std::vector<Choice> choices;
  std::vector<Quantity> quantities;
  std::vector<Command> commands;
  std::vector<Assignment> assignments;
  std::vector<Ranking> rankings;

  bool operator==(const Clause&) const = default;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(modality, form, gate, verb, own_verb, broader_verbs, phrases, facets, universal, exclusive, hedged, waived,
            contrast, exception, risky, whole_act, rejecting, step, certainty, choices, quantities, commands,
            assignments, rankings);
  }
};

}  // namespace rcg
