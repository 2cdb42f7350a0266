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
      "- not never no avoid forbid must always should prefer may copula auxiliary past banned unchanged required "
      "preferred permitted optional only every determiner addressee pronoun filler hedge manner place for to of means "
      "without when if before after until unless reason so contrast and or relative example exception approval ask "
      "unasked at_most at_least over about outranks prevails defers good bad");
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

}  // namespace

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
  auto stems = stems_of(phrase);
  const auto* sense = stemmed.find(stems);
  if (sense != nullptr && !sense->noun.empty()) return sense->noun;
  // "Store" and "place" are one verb but two nouns.
  if (sense != nullptr && !sense->verb.empty() && (!sense->nounlike || sense->base == sense->verb)) {
    return std::string(sense->verb);
  }
  return stems;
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
       {std::pair{"bans", Signal::bans}, {"faults", Signal::faults}, {"samples", Signal::samples}}) {
    for (const auto phrase : grammar["frames"].items(name)) signals[std::string(phrase)] = signal;
  }
  general = keys_of(grammar["general"].items("words"));
}

void Lexicon::load_verbs() {
  const auto verbs = vocabulary::table("verbs");
  for (const auto& row : verbs["irregular"].rows) {
    const auto base = stem(std::string(row.key));
    for (const auto form : row.items) {
      stems_[std::string(form)] = base;
      irregular_.emplace(form);
    }
  }
  const auto add = [&](std::string_view phrase, std::string_view family) {
    auto& sense = stemmed[stems_of(phrase)];
    if (!sense.verb.empty()) return;
    sense.verb = family;
    sense.base = phrase.substr(0, phrase.find(' '));
  };
  for (const auto& row : verbs["families"].rows) {
    for (const auto phrase : row.items) add(phrase, row.key);
  }
  for (const auto phrase : verbs["others"].items("words")) add(phrase, phrase);
  const auto& traits = verbs["traits"];
  for (const auto word : traits.items("nounlike")) stemmed[stems_of(word)].nounlike = true;
  conventional.insert(traits.items("conventional").begin(), traits.items("conventional").end());
  risky.insert(traits.items("risky").begin(), traits.items("risky").end());
}

void Lexicon::load_nouns() {
  const auto nouns = vocabulary::table("nouns");
  for (const auto phrase : nouns["light"].items("words")) stemmed[stems_of(phrase)].shape = Term::Shape::light;
  for (const auto& row : nouns["synonyms"].rows) {
    for (const auto phrase : row.items) stemmed[stems_of(phrase)].noun = row.key;
  }
  for (const auto& row : nouns["practices"].rows) {
    for (const auto phrase : row.items) {
      auto& sense = stemmed[stems_of(phrase)];
      sense.noun = row.key;
      sense.shape = Term::Shape::name;
    }
  }
  for (const auto& row : nouns["broader"].rows) {
    for (const auto narrower : row.items) broader_[std::string(narrower)].emplace_back(row.key);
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
  const auto& names = table["traits"].items("by choice");
  choice_facets.insert(names.begin(), names.end());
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
        .general = section.value("subject").empty(),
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
      stemmed[stems_of(phrase)] = {.noun = label, .shape = Term::Shape::name};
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
