#include "extract/lexicon.hpp"

#include <array>
#include <stdexcept>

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

Needs take_needs(std::string_view& spelling) {
  const auto mark = std::string_view("!`~").find(spelling.front());
  if (mark == std::string_view::npos) return Needs::nothing;
  spelling.remove_prefix(1);
  return std::array{Needs::capital, Needs::code, Needs::cue}.at(mark);
}

// A glossary's phrase, spelt as the tagger will see it.
std::string as_phrase(std::string_view text) {
  auto folded = fold_case(text);
  std::replace(folded.begin(), folded.end(), '-', ' ');
  const auto words = split_words(folded);
  return join({words.begin(), words.end()}, " ");
}

std::string singulars_of(std::string_view phrase) {
  std::vector<std::string> words;
  for (const auto word : split_words(phrase)) words.push_back(singular(word));
  return join(words, " ");
}

}  // namespace

std::string singular(std::string_view word) {
  if (word.size() < 3 || !word.ends_with('s') || word.ends_with("ss") || !is_alpha(word.front()))
    return std::string(word);
  if (word.ends_with("ies") && word.size() > 4) return std::string(word.substr(0, word.size() - 3)) + "y";
  const bool sibilant = word.ends_with("sses") || word.ends_with("xes") || word.ends_with("shes") ||
                        (word.ends_with("ches") && !word.ends_with("caches"));
  return std::string(word.substr(0, word.size() - (sibilant ? 2 : 1)));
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

const std::string& Lexicon::stem(const std::string& word) const {
  const auto [entry, added] = stems_.try_emplace(word);
  if (added) entry->second = std::all_of(word.begin(), word.end(), is_alpha) ? stemmer_(word) : word;
  return entry->second;
}

std::string Lexicon::stems_of(std::string_view phrase) const {
  std::vector<std::string> stems;
  for (const auto word : split_words(phrase)) stems.push_back(stem(std::string(word)));
  return join(stems, " ");
}

std::string Lexicon::key(std::string_view phrase) const {
  auto plain = singulars_of(phrase);
  if (const auto* noun = nouns.find(plain); noun != nullptr && !noun->key.empty()) return noun->key;
  auto stems = stems_of(plain.size() <= 4 && !irregular_.contains(phrase) ? plain : phrase);
  const auto* verb = verbs.find(stems);
  if (verb == nullptr) return stems;
  const std::string first(phrase.substr(0, phrase.find(' ')));
  // A generator is not a generation, though a formatter does the formatting.
  const bool action =
      plain.ends_with("ion") || plain.ends_with("ment") || plain.ends_with("al") || plain.ends_with("age");
  if (!inflects(first, *verb) && !(verb->base == verb->family && (action || verb->nounlike)))
    return action ? stems : plain;
  // "Store" and "place" are one verb but two nouns.
  return !verb->nounlike || verb->base == verb->family || form_of(first) >= Token::Form::past
             ? std::string(verb->family)
             : stems;
}

std::string Lexicon::label_of_name(const Token& name) const {
  const auto* noun = nouns.find(singulars_of(name.lower));
  const bool is_canonical = (noun != nullptr && noun->key == name.key) ||
                            std::ranges::find(name.options, name.key, &Option::name) != name.options.end();
  return is_canonical || name.key != key(name.lower) ? name.key : name.lower;
}

bool Lexicon::is_base_verb(const std::string& word) const {
  const auto* verb = verbs.find(stem(word));
  return verb != nullptr && verb->base == word;
}

bool Lexicon::is_known(const std::string& word) const {
  return written.find(word) != nullptr || facets.find(word) != nullptr || nouns.find(singular(word)) != nullptr ||
         verbs.find(stem(word)) != nullptr || commands.program(word) != CommandReader::Program::no;
}

Token::Form Lexicon::form_of(const std::string& word, std::string_view base) const {
  if (word == base) return Token::Form::base;
  if (word.ends_with("ing") && word.size() > 4 && !word.ends_with("thing") && !word.ends_with("string")) {
    return Token::Form::gerund;
  }
  if (word.ends_with('s') && !word.ends_with("ss")) return Token::Form::plural;
  return word.ends_with("ed") || irregular_.contains(word) ? Token::Form::past : Token::Form::base;
}

bool Lexicon::inflects(const std::string& word, const Verb& verb) const {
  const auto form = form_of(word, verb.base);
  if (irregular_.contains(word) || form >= Token::Form::past) return true;
  return word == verb.base ||
         (form == Token::Form::plural && (singular(word) == verb.base || word == std::string(verb.base) + "es"));
}

KeySet Lexicon::keys_of(const std::vector<std::string_view>& words) const {
  KeySet keys;
  for (const auto word : words) keys.insert(key(word));
  return keys;
}

const std::vector<std::string>& Lexicon::broader(const std::string& key) const {
  static const std::vector<std::string> none;
  const auto found = broader_.find(key);
  return found == broader_.end() ? none : found->second;
}

void Lexicon::load_grammar() {
  const auto grammar = vocabulary::table("grammar");
  for (const auto& row : grammar["functions"].rows) {
    const auto part = part_named(row.key);
    for (const auto phrase : row.items) written[std::string(phrase)].part = part;
  }
  for (const auto& [name, signal] :
       {std::pair{"bans", Signal::bans}, {"faults", Signal::faults}, {"shelved", Signal::shelved}}) {
    for (const auto phrase : grammar["frames"].items(name)) signals[std::string(phrase)] = signal;
  }
  general = keys_of(grammar["general"].items("words"));
  other_actors = keys_of(grammar["other actors"].items("words"));
  aspects = keys_of(grammar["aspects"].items("words"));
}

void Lexicon::load_verbs() {
  const auto table = vocabulary::table("verbs");
  for (const auto& row : table["irregular"].rows) {
    const auto base = stem(std::string(row.key));
    for (const auto form : row.items) {
      stems_[std::string(form)] = base;
      irregular_.emplace(form);
    }
  }
  const auto add = [&](std::string_view phrase, std::string_view family) {
    auto& verb = verbs[stems_of(phrase)];
    if (verb.family.empty()) verb = {family, phrase, phrase.substr(0, phrase.find(' '))};
  };
  for (const auto& row : table["families"].rows) {
    for (const auto phrase : row.items) add(phrase, row.key);
  }
  for (const auto phrase : table["others"].items("words")) add(phrase, phrase);
  const auto& traits = table["traits"];
  for (const auto word : traits.items("nounlike")) {
    add(word, word);
    verbs[stems_of(word)].nounlike = true;
  }
  conventional.insert(traits.items("conventional").begin(), traits.items("conventional").end());
  routine = keys_of(traits.items("routine"));
  for (const auto& row : table["opposites"].rows) {
    for (const auto phrase : row.items) {
      add(phrase, phrase);
      verbs[stems_of(phrase)].opposite = row.key;
    }
  }
  rejecting.insert(traits.items("rejecting").begin(), traits.items("rejecting").end());
  acts.insert(traits.items("acts").begin(), traits.items("acts").end());
  risky.insert(traits.items("risky").begin(), traits.items("risky").end());
}

void Lexicon::load_nouns() {
  const auto table = vocabulary::table("nouns");
  for (const auto phrase : table["light"].items("words")) nouns[singulars_of(phrase)].shape = Term::Shape::light;
  for (const auto phrase : table["light"].items("heads")) nouns[singulars_of(phrase)].light_as_head = true;
  for (const auto& row : table["synonyms"].rows) {
    for (const auto phrase : row.items) nouns[singulars_of(phrase)].key = row.key;
  }
  for (const auto& row : table["practices"].rows) {
    for (const auto phrase : row.items) nouns[singulars_of(phrase)] = {std::string(row.key), Term::Shape::name};
  }
  for (const auto& row : table["broader"].rows) {
    for (const auto narrower : row.items)
      broader_[has_text(narrower, "-") ? std::string(narrower) : key(narrower)].emplace_back(row.key);
  }
}

void Lexicon::load_facets() {
  const auto table = vocabulary::table("facets");
  for (const auto& section : table.sections) {
    if (section.name == "extensions" || section.name == "traits") continue;
    for (const auto& row : section.rows) {
      for (auto phrase : row.items) {
        const auto needs = take_needs(phrase);
        const FacetCue cue{{std::string(section.name), std::string(row.key)}, needs};
        facets[std::string(phrase)].push_back(cue);
        if (needs == Needs::nothing && !phrase.ends_with('s')) facets[std::string(phrase) + 's'].push_back(cue);
      }
    }
  }
  const auto& traits = table["traits"];
  parts.insert(traits.items("parts").begin(), traits.items("parts").end());
  kinds.insert(traits.items("kinds").begin(), traits.items("kinds").end());
}

void Lexicon::add_option(const Decision& decision, std::string_view name, std::string_view spelling) {
  const auto needs = take_needs(spelling);
  const Option option{&decision, std::string(name), needs};
  written[std::string(spelling)].options.push_back(option);
  const bool countable = has_text(spelling, " ") || needs == Needs::cue || spelling.size() > 6;
  if (countable) written[std::string(spelling) + (spelling.ends_with('s') ? "es" : "s")].options.push_back(option);
}

void Lexicon::load_choices() {
  for (const auto& section : vocabulary::table("choices").sections) {
    const auto cues = keys_of(section.items("cues"));
    const auto rivalry = section.value("rivalry");
    const auto& decision = decisions_.emplace_back(Decision{
        .name = std::string(section.name),
        .cues = {cues.begin(), cues.end()},
        .rivalry = rivalry == "sole"    ? Choice::Rivalry::sole
                   : rivalry == "usual" ? Choice::Rivalry::usual
                                        : Choice::Rivalry::loose,
        .language = std::string(section.value("language")),
        .is_style = section.value("style") == "yes",
        .per = std::string(section.value("per")),
    });
    for (const auto option : section.items("options")) {
      const auto spellings = split(option, '|');
      auto name = spellings.front();
      take_needs(name);
      for (const auto spelling : spellings) add_option(decision, name, spelling);
    }
  }
}

void Lexicon::load_quantities() {
  const auto table = vocabulary::table("quantities");
  for (const auto& row : table["units"].rows) {
    const auto fields = split_words(row.key);
    const Unit unit{fields[0], parse_number(fields[1])};
    for (const auto spelling : row.items) {
      written[std::string(spelling)].unit = unit;
      if (spelling.size() > 1 && spelling != "ms") written[std::string(spelling) + 's'].unit = unit;
    }
  }
  for (const auto& row : table["numbers"].rows) {
    for (const auto word : row.items) written[std::string(word)].number = parse_number(row.key);
  }
  measuring = keys_of(table["measuring"].items("words"));
  remedies.insert(table["remedies"].items("words").begin(), table["remedies"].items("words").end());
  for (const auto& section : table.sections) {
    const auto bound = section.value("bound");
    if (bound.empty()) continue;
    measures.push_back({
        .name = std::string(section.name),
        .unit = section.value("unit"),
        .cues = keys_of(section.items("cues")),
        .implied = keys_of(section.items("implied")),
        .bound = bound == "at most"    ? Part::at_most
                 : bound == "at least" ? Part::at_least
                                       : Part::none,
        .least = parse_number(section.value("least")),
        .is_general = section.value("subject").empty(),
    });
  }
}

void Lexicon::load_glossary(const Glossary& glossary) {
  std::map<std::string, std::vector<std::string>> spellings;  // by label
  for (const auto& term : glossary.terms) {
    const auto label = as_phrase(term.label);
    auto& all = spellings[label];
    all.push_back(label);
    for (const auto& alias : term.aliases) all.push_back(as_phrase(alias));
    for (const auto& phrase : all) {
      if (phrase.empty()) continue;
      nouns[singulars_of(phrase)] = {label, Term::Shape::name};
      translator.add_term(phrase, label);
    }
  }
  for (const auto& choice : glossary.choices) {
    const auto cues = keys_of(split_words(as_phrase(choice.name)));
    const auto& decision = decisions_.emplace_back(Decision{.name = choice.name, .cues = {cues.begin(), cues.end()}});
    for (const auto& option : choice.options) {
      const auto name = as_phrase(option);
      for (const auto& phrase : spellings.try_emplace(name, 1, name).first->second) {
        if (!phrase.empty()) add_option(decision, name, phrase);
      }
    }
  }
}

}  // namespace rcg::extract
