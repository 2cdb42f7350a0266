#include "extract/lexicon.hpp"

#include <map>
#include <stdexcept>

#include "extract/english.hpp"
#include "rcg/support/text.hpp"
#include "rcg/vocabulary/tables.hpp"

namespace rcg::extract {
namespace {

Part part_named(std::string_view name) {
  // In the order of Part.
  static const auto names = split_words(
      "- not never no avoid waiver forbid must always should prefer may copula auxiliary past banned unchanged "
      "required "
      "preferred permitted optional only every determiner addressee pronoun filler hedge manner place for to of means "
      "without when if before after until unless reason so contrast and or relative example exception approval ask "
      "unasked at_most at_least over about outranks prevails defers good bad first later");
  const auto found = std::find(names.begin(), names.end(), name);
  if (found == names.end()) throw std::logic_error("unknown part of speech " + std::string(name));
  return static_cast<Part>(found - names.begin());
}

using namespace std::string_view_literals;

Needs take_needs(std::string_view& spelling) {
  const char mark = spelling.front();
  const Needs needs = mark == '!'   ? Needs::capital
                      : mark == '`' ? Needs::code
                      : mark == '~' ? Needs::cue
                                    : Needs::nothing;
  if (needs != Needs::nothing) spelling.remove_prefix(1);
  return needs;
}

// A glossary's phrase, spelt as the tagger will see it.
std::string as_phrase(std::string_view text) {
  auto folded = fold_case(text);
  std::replace(folded.begin(), folded.end(), '-', ' ');
  const auto words = split_words(folded);
  return join({words.begin(), words.end()}, " ");
}

template <class Change>
std::string_view with_each_word(std::string_view phrase, Arena& arena, Change change) {
  if (phrase.find(' ') == std::string_view::npos) return change(phrase);
  std::string changed;
  for (const char* end = phrase.data(); end != phrase.data() + phrase.size();) {
    const auto is_gap = [](char c) { return is_space(c); };
    const char* const start = std::find_if_not(end, phrase.data() + phrase.size(), is_gap);
    end = std::find_if(start, phrase.data() + phrase.size(), is_gap);
    if (start == end) break;
    if (!changed.empty()) changed += ' ';
    changed += change(std::string_view(start, end));
  }
  return arena.keep(changed);
}

std::string_view singulars_of(std::string_view phrase, Arena& arena) {
  return with_each_word(phrase, arena, [&](std::string_view word) { return singular(word, arena); });
}

}  // namespace

std::shared_ptr<const Lexicon> Lexicon::with(const Glossary& glossary) {
  if (!glossary.terms.empty() || !glossary.choices.empty()) return std::make_shared<const Lexicon>(glossary);
  // Never freed, like the tables that it views.
  static const auto* const plain = new std::shared_ptr(std::make_shared<const Lexicon>(glossary));
  return *plain;
}

Lexicon::Lexicon(const Glossary& glossary) {
  load_verbs();
  load_nouns();
  load_glossary(glossary);
  load_grammar();
  load_facets();
  load_choices();
  load_quantities();
}

std::string_view Lexicon::stem(std::string_view word, Arena& arena) const {
  const auto* irregular = irregular_.find(word);
  return irregular != nullptr ? *irregular : english_stem(word, arena);
}

std::string_view Lexicon::stems_of(std::string_view phrase, Arena& arena) const {
  return with_each_word(phrase, arena, [&](std::string_view word) { return stem(word, arena); });
}

std::string_view Lexicon::key(std::string_view phrase, Arena& arena) const {
  return key(phrase, singulars_of(phrase, arena), stems_of(phrase, arena), arena);
}

std::string_view Lexicon::key(std::string_view phrase, std::string_view singulars, std::string_view stems,
                              Arena& arena) const {
  if (const auto* noun = nouns.find(singulars); noun != nullptr && !noun->key.empty()) return noun->key;
  // The stemmer leaves the s on some short words.
  if (singulars.size() <= 4 && singulars.size() != phrase.size() && !irregular_.contains(phrase))
    stems = stems_of(singulars, arena);
  const auto* verb = verbs.find(stems);
  if (verb == nullptr) return stems;
  const std::string_view first = phrase.substr(0, phrase.find(' '));
  // A generator is not a generation, though a formatter does the formatting.
  const bool action = singulars.ends_with("ion"sv) || singulars.ends_with("ment"sv) || singulars.ends_with("al"sv) ||
                      singulars.ends_with("age"sv);
  if (!inflects(first, *verb) && !(verb->base == verb->family && (action || verb->nounlike)))
    return action ? stems : singulars;
  // "Store" and "place" are one verb but two nouns.
  return !verb->nounlike || verb->base == verb->family || form_of(first) >= Token::Form::past ? verb->family : stems;
}

std::string Lexicon::key(std::string_view phrase) const {
  Arena arena;
  return std::string(key(phrase, arena));
}

const Lexicon::Verb* Lexicon::verb_like(std::string_view word) const {
  Arena arena;
  return verbs.find(stem(word, arena));
}

std::string_view Lexicon::label_of_name(const Token& name) const {
  if (name.key == name.lower) return name.key;
  Arena arena;
  const auto* noun = nouns.find(singulars_of(name.lower, arena));
  const bool is_canonical = (noun != nullptr && noun->key == name.key) ||
                            std::ranges::find(name.options, name.key, &Option::name) != name.options.end();
  return is_canonical || name.key != key(name.lower, arena) ? name.key : name.lower;
}

Token::Form Lexicon::form_of(std::string_view word, std::string_view base) const {
  if (word == base) return Token::Form::base;
  if (word.ends_with("ing"sv) && word.size() > 4 && !word.ends_with("thing"sv) && !word.ends_with("string"sv))
    return Token::Form::gerund;
  if (word.ends_with('s') && !word.ends_with("ss"sv)) return Token::Form::plural;
  return word.ends_with("ed"sv) || irregular_.contains(word) ? Token::Form::past : Token::Form::base;
}

bool Lexicon::inflects(std::string_view word, const Verb& verb) const {
  if (word == verb.base) return true;
  const auto form = form_of(word);
  if (form >= Token::Form::past || irregular_.contains(word)) return true;
  Arena arena;
  return form == Token::Form::plural &&
         (singular(word, arena) == verb.base || (word.starts_with(verb.base) && word.substr(verb.base.size()) == "es"));
}

std::span<const std::string_view> Lexicon::broader(std::string_view key) const {
  const auto* found = broader_.find(key);
  return found == nullptr ? std::span<const std::string_view>() : *found;
}

std::span<const std::string_view> Lexicon::tags_of(std::string_view key) const {
  const auto* found = tags_.find(key);
  return found == nullptr ? std::span<const std::string_view>() : *found;
}

const SortedKeys& Lexicon::cues_of(const Decision& decision) const {
  return decision.cues.get([&] { return sorted_keys_of(decision.cue_words); });
}

const std::vector<Measure>& Lexicon::measures() const {
  return measures_.get([&] {
    std::vector<Measure> all;
    for (const auto& section : vocabulary::table("quantities").sections) {
      const auto bound = section.value("bound");
      if (bound.empty()) continue;
      all.push_back({
          .name = section.name,
          .unit = section.value("unit"),
          .cues = sorted_keys_of(section.items("cues")),
          .implied = sorted_keys_of(section.items("implied")),
          .bound = bound == "at most"    ? Part::at_most
                   : bound == "at least" ? Part::at_least
                                         : Part::none,
          .least = parse_number(section.value("least")),
          .is_general = section.value("subject").empty(),
      });
    }
    return all;
  });
}

vocabulary::WordSet Lexicon::keys_of(const std::vector<std::string_view>& words) {
  vocabulary::WordSet keys(words.size());
  for (const auto word : words) keys[key(word, arena_)] = true;
  return keys;
}

SortedKeys Lexicon::sorted_keys_of(std::span<const std::string_view> words) const {
  SortedKeys keys;
  keys.reserve(words.size());
  Arena arena;
  for (const auto word : words) keys.emplace_back(key(word, arena));
  std::ranges::sort(keys);
  keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
  return keys;
}

Lexicon::Noun& Lexicon::noun_for(std::string_view phrase) { return nouns[singulars_of(phrase, arena_)]; }

// The first row to list a verb gives it its family.
Lexicon::Verb& Lexicon::verb_for(std::string_view phrase, std::string_view family) {
  Verb& verb = verbs[stems_of(phrase, arena_)];
  if (verb.family.empty()) verb = {family, phrase, phrase.substr(0, phrase.find(' '))};
  return verb;
}

void Lexicon::load_grammar() {
  const auto& grammar = vocabulary::table("grammar");
  for (const auto& row : grammar["functions"].rows) {
    const auto part = part_named(row.key);
    for (const auto phrase : row.items) written[phrase].part = part;
  }
  for (const auto& [name, signal] :
       {std::pair{"bans", Signal::bans}, {"faults", Signal::faults}, {"shelved", Signal::shelved}}) {
    for (const auto phrase : grammar["frames"].items(name)) signals[phrase] = signal;
  }
  general = keys_of(grammar["general"].items("words"));
  other_actors = keys_of(grammar["other actors"].items("words"));
  aspects = keys_of(grammar["aspects"].items("words"));
}

void Lexicon::load_verbs() {
  const auto& table = vocabulary::table("verbs");
  for (const auto& row : table["irregular"].rows) {
    const auto base = stem(row.key, arena_);
    for (const auto form : row.items) irregular_[form] = base;
  }
  for (const auto& row : table["families"].rows) {
    for (const auto phrase : row.items) verb_for(phrase, row.key);
  }
  for (const auto phrase : table["others"].items("words")) verb_for(phrase, phrase);
  const auto& traits = table["traits"];
  for (const auto word : traits.items("nounlike")) verb_for(word, word).nounlike = true;
  routine = keys_of(traits.items("routine"));
  for (const auto& row : table["opposites"].rows) {
    for (const auto phrase : row.items) verb_for(phrase, phrase).opposite = row.key;
  }
  conventional = vocabulary::set_of(traits.items("conventional"));
  rejecting = vocabulary::set_of(traits.items("rejecting"));
  acts = vocabulary::set_of(traits.items("acts"));
  risky = vocabulary::set_of(traits.items("risky"));
}

void Lexicon::load_nouns() {
  const auto& table = vocabulary::table("nouns");
  for (const auto phrase : table["light"].items("words")) noun_for(phrase).shape = Term::Shape::light;
  for (const auto phrase : table["light"].items("heads")) noun_for(phrase).light_as_head = true;
  for (const auto& row : table["synonyms"].rows) {
    for (const auto phrase : row.items) noun_for(phrase).key = row.key;
  }
  for (const auto& row : table["practices"].rows) {
    for (const auto phrase : row.items) noun_for(phrase) = {row.key, Term::Shape::name};
  }
  for (const auto& row : table["tags"].rows) {
    for (const auto tagged : row.items) arena_.append(tags_[tagged], row.key);
  }
  for (const auto& row : table["broader"].rows) {
    for (const auto narrower : row.items)
      arena_.append(broader_[contains(narrower, '-') ? narrower : key(narrower, arena_)], row.key);
  }
}

void Lexicon::load_facets() {
  const auto& table = vocabulary::table("facets");
  for (const auto& section : table.sections) {
    if (section.name == "extensions" || section.name == "traits") continue;
    for (const auto& row : section.rows) {
      for (auto phrase : row.items) {
        const FacetCue cue{section.name, row.key, take_needs(phrase)};
        arena_.append(facets[phrase], cue);
        if (cue.needs == Needs::nothing && !phrase.ends_with('s'))
          arena_.append(facets[arena_.keep_joined(phrase, "s")], cue);
      }
    }
  }
  parts = vocabulary::set_of(table["traits"].items("parts"));
  kinds = vocabulary::set_of(table["traits"].items("kinds"));
}

void Lexicon::add_option(const Decision& decision, std::string_view name, std::string_view spelling) {
  const Option option{&decision, name, take_needs(spelling)};
  arena_.append(written[spelling].options, option);
  const bool countable = spelling.size() > 6 || option.needs == Needs::cue || contains(spelling, ' ');
  if (countable)
    arena_.append(written[arena_.keep_joined(spelling, spelling.ends_with('s') ? "es"sv : "s"sv)].options, option);
}

void Lexicon::load_choices() {
  for (const auto& section : vocabulary::table("choices").sections) {
    const auto rivalry = section.value("rivalry");
    Decision& decision = decisions_.emplace_back();
    decision.name = section.name;
    decision.cue_words = section.items("cues");
    decision.rivalry = rivalry == "sole"    ? Choice::Rivalry::sole
                       : rivalry == "usual" ? Choice::Rivalry::usual
                                            : Choice::Rivalry::loose;
    decision.language = section.value("language");
    decision.is_style = section.value("style") == "yes";
    decision.per = section.value("per");
    for (auto spellings : section.items("options")) {
      auto name = spellings.substr(0, spellings.find('|'));
      take_needs(name);
      for (auto end = spellings.find('|'); end != std::string_view::npos; end = spellings.find('|')) {
        add_option(decision, name, spellings.substr(0, end));
        spellings.remove_prefix(end + 1);
      }
      add_option(decision, name, spellings);
    }
  }
}

void Lexicon::load_quantities() {
  const auto& table = vocabulary::table("quantities");
  for (const auto& row : table["units"].rows) {
    const auto space = row.key.find(' ');
    const Unit* unit = arena_.keep_one(Unit{row.key.substr(0, space), parse_number(row.key.substr(space + 1))});
    for (const auto spelling : row.items) {
      written[spelling].unit = unit;
      if (spelling.size() > 1 && spelling != "ms") written[arena_.keep_joined(spelling, "s")].unit = unit;
    }
  }
  for (const auto& row : table["numbers"].rows) {
    for (const auto word : row.items) written[word].number = static_cast<int>(parse_number(row.key));
  }
  measuring = keys_of(table["measuring"].items("words"));
  remedies = vocabulary::set_of(table["remedies"].items("words"));
}

void Lexicon::load_glossary(const Glossary& glossary) {
  std::map<std::string_view, std::vector<std::string_view>> spellings;  // by label
  for (const auto& term : glossary.terms) {
    const auto label = arena_.keep(as_phrase(term.label));
    auto& all = spellings[label];
    all.push_back(label);
    for (const auto& alias : term.aliases) all.push_back(arena_.keep(as_phrase(alias)));
    for (const auto phrase : all) {
      if (phrase.empty()) continue;
      noun_for(phrase) = {label, Term::Shape::name};
      translator.add_term(phrase, label);
    }
  }
  for (const auto& choice : glossary.choices) {
    Decision& decision = decisions_.emplace_back();
    decision.name = arena_.keep(choice.name);
    decision.cue_words = arena_.keep<std::string_view>(split_words(arena_.keep(as_phrase(choice.name))));
    for (const auto& option : choice.options) {
      const auto name = arena_.keep(as_phrase(option));
      for (const auto phrase : spellings.try_emplace(name, 1, name).first->second) {
        if (!phrase.empty()) add_option(decision, name, phrase);
      }
    }
  }
}

}  // namespace rcg::extract
