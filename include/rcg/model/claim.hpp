#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "rcg/model/modality.hpp"

// What extraction reads in a statement, and all that the checks and the judge see of its meaning.
namespace rcg {

// A word or name, reduced to what it denotes: synonyms, inflections and translations share a key.
struct Term {
  enum class Shape : std::uint8_t {
    light,  // says little: "code", "existing"
    topic,  // in a label or heading, a side of the work and no part of the project: "logging"
    word,
    name,  // a tool or practice that the vocabulary knows
    code,  // its key is the code as written
    path,
  };

  std::string key;
  Shape shape = Shape::word;

  bool is_telling() const { return shape != Shape::light; }
  bool operator==(const Term&) const = default;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(key, shape);
  }
};

// One value of a way to divide a project or its work: language "python", tier "frontend".
struct Facet {
  std::string name;
  std::string value;

  bool operator==(const Facet&) const = default;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(name, value);
  }
};

struct Command {
  std::vector<std::string> words;  // the program, then subcommands and arguments
  std::vector<std::string> flags;
  std::vector<std::string> opposed;  // flags that would undo one of `flags`
  std::string text;
  std::vector<std::string> act;  // what prose calls it: a verb's family, then the key of its object, if it has one
  bool is_incidental = false;    // it does not make its program the project's: `npm view`, `npm install -g`

  bool operator==(const Command&) const = default;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(words, flags, opposed, text, act, is_incidental);
  }
};

struct Phrase {
  enum class Role : std::uint8_t {
    object,     // "log *errors*"
    means,      // "with *slog*"
    subject,    // "*handlers* must log"
    place,      // "in *tests*", or a relative clause
    purpose,    // "for *debugging*"
    when,       // "when *releasing*"
    condition,  // "if *the build fails*"
    before,
    after,
    exception,  // "unless …", here or in the sentence that follows
    label,      // "*Logging*: …", or a table row's first cell
    lead_in,    // the line that introduces a list
    heading,
    title,  // of the whole file
  };

  Role role = Role::object;
  bool is_negated = false;
  bool is_list = false;              // its terms are alternatives: "in tests or scripts"
  std::vector<Term> terms;           // the head comes last
  std::vector<std::string> implied;  // keys of what the terms are instances of
  std::vector<Facet> facets;
  std::vector<Command> commands;
  std::string text;

  bool is_telling() const { return std::ranges::any_of(terms, &Term::is_telling); }
  // The last telling term, or null.
  const Term* head() const {
    const auto last = std::find_if(terms.rbegin(), terms.rend(), [](const Term& term) { return term.is_telling(); });
    return last == terms.rend() ? nullptr : &*last;
  }
  bool operator==(const Phrase&) const = default;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(role, is_negated, is_list, terms, implied, facets, commands, text);
  }
};

// Something to do, or not to do.
struct Act {
  enum class Gate : std::uint8_t { none, ask_first, unasked };

  std::string verb;                        // its family; "use" if there is none
  std::string own_verb;                    // for people to read: "write" where the family is "create"
  std::vector<std::string> broader_verbs;  // "destructive" for "remove"
  std::vector<Phrase> objects;             // and means; each is a thing of its own
  Gate gate = Gate::none;
  bool is_contrast = false;  // the rejected half of "X instead of Y"
  bool is_verbless = false;  // "no X", which as often describes as bans
  bool is_direct = false;    // "by hand", "directly": other ways stay open
  bool is_risky = false;     // it can do damage
  bool is_whole = false;     // its verb needs no object, as "push" does not
  std::string text;

  bool operator==(const Act&) const = default;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(verb, own_verb, broader_verbs, objects, gate, is_contrast, is_verbless, is_direct, is_risky, is_whole,
            text);
  }
};

// An option taken in a decision whose options exclude each other.
struct Choice {
  enum class Rivalry : std::uint8_t { sole, usual, loose };

  std::string decision;
  std::string option;
  Rivalry rivalry = Rivalry::sole;
  bool is_stated = false;              // the claim is about this decision, and does not merely run the option
  bool is_style = false;               // each language has its own answer
  std::vector<std::string> kinds;      // where each kind of thing has its own answer, those that are named
  std::vector<std::string> alongside;  // other options that the same section accepts

  bool operator==(const Choice&) const = default;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(decision, option, rivalry, is_stated, is_style, kinds, alongside);
  }
};

// The values that a claim accepts for one measure. An open end is infinite.
struct Quantity {
  std::string measure;
  std::vector<std::string> subject;  // sorted keys, where the measure does not say what is measured
  double low = 0;
  double high = 0;
  bool is_version = false;
  std::string text;

  bool operator==(const Quantity&) const = default;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(measure, subject, low, high, is_version, text);
  }
};

// `name = value`
struct Setting {
  std::string name;
  std::string value;

  bool operator==(const Setting&) const = default;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(name, value);
  }
};

// Where a kind of thing goes, or where one file is.
struct Placement {
  std::string thing;  // sorted keys, or a file's name
  bool is_file = false;
  std::vector<std::string> folders;  // any will do

  bool operator==(const Placement&) const = default;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(thing, is_file, folders);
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

struct Claim {
  enum class Form : std::uint8_t {
    order,        // "Use tabs", "Tests must not sleep"
    description,  // "The editor uses tabs"
    listing,      // "Tabs"
    recipe,       // a command in a code block
    example,      // any other line of code that is not shown as bad
  };

  std::variant<Act, Choice, Quantity, Setting, Placement, Ranking> content;
  Form form = Form::order;
  Modality modality = Modality::should;
  std::vector<Phrase> limits;     // where and when it holds, by its own words
  std::vector<std::string> cues;  // keys that only name what it decides, and so limit nothing
  std::vector<Facet> facets;      // of its limits and of the tools that it names
  bool is_emphatic = false;       // a word such as "must" or "never" sets its mood
  bool is_universal = false;      // "always", "every"
  bool is_hedged = false;         // "where possible", "only when"
  bool is_exception = false;      // it says that it is one

  template <class Content>
  const Content* as() const {
    return std::get_if<Content>(&content);
  }
  bool bans() const { return forbids(modality); }
  bool operator==(const Claim&) const = default;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(content, form, modality, limits, cues, facets, is_emphatic, is_universal, is_hedged, is_exception);
  }
};

}  // namespace rcg
