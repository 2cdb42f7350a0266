#include "extract/quantity_reader.hpp"

#include <cmath>
#include <limits>

#include "extract/frame.hpp"
#include "extract/lexicon.hpp"
#include "rcg/support/text.hpp"
#include "rcg/vocabulary/word_lists.hpp"

namespace rcg::extract {
namespace {

constexpr double unbounded = std::numeric_limits<double>::infinity();

Part bound_of(const Token& token) {
  if (vocabulary::is_listed(token.lower, "upper bounds")) return Part::at_most;
  if (token.plays(Part::over) || vocabulary::is_listed(token.lower, "lower bounds")) return Part::at_least;
  return token.plays(Part::at_most, Part::at_least) ? token.part : Part::none;
}

Part opposite(Part bound) { return bound == Part::at_most ? Part::at_least : Part::at_most; }

// Words such as "max" name a limit, so negating the sentence does not turn them round as it does "over".
bool names_limit(const Token& token) {
  return token.lower.starts_with("m") && token.lower != "more than"
             ? true
             : token.lower.starts_with("limit") || token.lower.starts_with("cap");
}

class QuantityReader {
 public:
  QuantityReader(const Draft& draft, const Lexicon& lexicon)
      : draft_(draft), lexicon_(lexicon), tokens_(draft.tokens), label_(draft.label) {
    for (const auto& span : draft.spans) {
      if (span.role == Role::topic) topic_ = span.tokens;
    }
  }

  std::vector<Quantity> run() {
    std::vector<Quantity> quantities;
    for (std::size_t i = 0; i < tokens_.size(); ++i) {
      if (tokens_[i].port > 0) quantities.push_back(read_port(tokens_[i]));
      if (tokens_[i].kind != Token::Kind::number || !is_laid_down(i)) continue;
      const auto& next = at(tokens_, i + 1);
      const bool range = (next.kind == Token::Kind::number && next.after_hyphen) ||
                         ((next.lower == "to" || (next.lower == "and" && at(tokens_, i - 1).lower == "between")) &&
                          at(tokens_, i + 2).kind == Token::Kind::number);
      const auto last = !range ? i : next.kind == Token::Kind::number ? i + 1 : i + 2;
      auto quantity = read_version(i);
      if (!quantity) quantity = read_amount(i, last);
      if (quantity) quantities.push_back(std::move(*quantity));
      i = last;
    }
    return quantities;
  }

 private:
  // Whatever is over a limit can be split or wrapped, but a shortfall can only fail.
  bool is_remedy(Part bound = Part::at_least) const {
    return std::any_of(tokens_.begin(), tokens_.end(), [&](const Token& token) {
      return lexicon_.remedies.contains(token.verb) &&
             (bound == Part::at_least || vocabulary::is_listed(token.verb, "refusing"));
    });
  }

  // A number in a condition is a trigger, not a demand, unless what it triggers is a repair.
  bool is_laid_down(std::size_t i) const {
    const auto before = tokens_.first(i);
    if (any_plays(before, Part::example, Part::unless)) return false;
    // "Tests time out after 30 seconds"
    if (at(tokens_, i - 1).plays(Part::after) && at(tokens_, i + 1).unit.name == "second" &&
        draft_.form == Clause::Form::statement)
      return true;
    if (at(tokens_, i - 1).plays(Part::after) && at(tokens_, i - 2).key == "timeout") return true;
    return is_remedy() || !any_plays(before, Part::when, Part::condition, Part::before, Part::after, Part::until);
  }

  struct Bound {
    Part direction = Part::none;
    bool turned = false;
  };

  Bound find_bound(std::size_t first, std::size_t last) const {
    const auto read = [&](std::size_t k) {
      const auto& token = tokens_[k];
      const bool comparative = !names_limit(token);
      const bool denied = is_negative(at(tokens_, k - 1)) && k > 1 && !draft_.mood.negative;
      const bool turned =
          comparative && (denied || draft_.mood.negative ||
                          (!vocabulary::is_listed(token.lower, "stated bounds") && is_remedy(bound_of(token))));
      return Bound{turned ? opposite(bound_of(token)) : bound_of(token), turned};
    };
    for (auto k = first; k-- > 0 && k + 3 >= first && tokens_[k].kind != Token::Kind::number;) {
      if (bound_of(tokens_[k]) != Part::none) return read(k);
    }
    for (auto k = last + 1; k < tokens_.size() && k <= last + 3 && tokens_[k].kind != Token::Kind::number; ++k) {
      const bool closes =
          tokens_[k].plays(Part::at_most, Part::at_least) && at(tokens_, k + 1).kind != Token::Kind::number;
      // "m" and "min" are minutes directly after a number.
      if (closes && !(k == last + 1 && !tokens_[k].unit.name.empty())) return read(k);
    }
    for (const auto& words : {tokens_, TokenView(draft_.label)}) {
      for (const auto& token : words) {
        if (token.plays(Part::at_most, Part::at_least) && names_limit(token) && token.unit.name.empty())
          return {token.part};
      }
    }
    return {};
  }

  static bool apply(Quantity& quantity, Part bound) {
    if (bound == Part::at_most) quantity.low = -unbounded;
    if (bound == Part::at_least) quantity.high = unbounded;
    return bound != Part::none;
  }

  std::optional<Quantity> read_version(std::size_t i) const {
    auto k = i;
    while (k > 0 && (tokens_[k - 1].key == "version" || bound_of(tokens_[k - 1]) != Part::none ||
                     tokens_[k - 1].is("=") || tokens_[k - 1].plays(Part::copula, Part::must, Part::filler))) {
      --k;
    }
    const auto& name = k > 0 ? tokens_[k - 1]
                             : at(label_.size() <= 3 ? label_ : TokenView(),
                                  label_.size() - (!label_.empty() && label_.back().key == "version" ? 2 : 1));
    // "Go 1.22 routing" and "fixed in Go 1.22" mention a version without choosing it.
    const auto& next = at(tokens_, i + 1);
    const bool modifies =
        next.is_content() &&
        (next.shape == Term::Shape::word || next.key == "file" || (next.form == Token::Form::plural && k == 0)) &&
        next.options.empty() && !is_product(next) && (next.verb.empty() || next.nounlike);
    const bool chooses = !draft_.verb || draft_.family() == "use" || draft_.family() == "have" ||
                         draft_.family() == "run" || draft_.family() == "target" || draft_.family() == "support" ||
                         draft_.family() == "pin" || draft_.family() == "build" || draft_.family() == "put" ||
                         draft_.family() == "create" || draft_.family() == "install";
    const auto& before = at(tokens_, k - 2);
    const bool in_passing = vocabulary::is_listed(before.lower, "before a version in passing") ||
                            (!draft_.verb && (before.plays(Part::to) || at(tokens_, k - 3).lower == "compatible"));
    // Under a capitalised word, a bare number is as likely that of a section.
    const bool unheard_of = k == 0 && name.options.empty() && name.commands.empty() && name.facets.empty() &&
                            !name.key.ends_with(".js") && at(label_, label_.size() - 1).key != "version";
    if (modifies || unheard_of || !chooses || in_passing || tokens_[i].number > 999) return std::nullopt;
    if (!is_product(name) || !at(tokens_, i + 1).unit.name.empty() || at(tokens_, i + 1).after_hyphen ||
        !is_digit(tokens_[i].lower.front())) {
      return std::nullopt;
    }
    // Three digits for each of major, minor and patch; a part that is left out may be anything.
    Quantity quantity{.measure = name.key + " version", .general = true};
    double scale = 1e6;
    for (const auto part : split(tokens_[i].lower, '.')) {
      quantity.low += scale * parse_number(part);
      quantity.high = quantity.low + scale - 1;
      scale /= 1000;
    }
    const auto bound = find_bound(i, i);
    if (draft_.mood.negative && !bound.turned) return std::nullopt;
    apply(quantity, bound.direction);
    quantity.rough = bound.direction != Part::none && !has_text(tokens_[i].lower, ".");
    quantity.text = text_of(tokens_.subspan(
        k > 0 ? k - 1 : 0, i + (k > 0 ? 2 : 1) - k + (bound_of(at(tokens_, i + 1)) != Part::none ? 1 : 0)));
    return quantity;
  }

  static bool is_product(const Token& token) {
    const bool language = std::any_of(token.facets.begin(), token.facets.end(), [](const Facet& facet) {
      return facet.stated && (facet.name == "language" || facet.name == "platform" || facet.name == "view library");
    });
    return language || token.key.ends_with(".js") || token.lower == "nextjs" ||
           (token.shape == Term::Shape::name &&
            (!token.options.empty() || !token.commands.empty() ||
             (!token.text.empty() && is_upper(token.text.front()))) &&
            std::none_of(token.options.begin(), token.options.end(),
                         [](const Option& option) { return option.needs == Needs::cue; }));
  }

  const Measure* find_measure(std::string_view unit, const Token& counted) const {
    for (const auto& words : {tokens_, TokenView(label_), TokenView(topic_)}) {
      for (const auto& measure : lexicon_.measures) {
        const bool by_heading = words.data() == topic_.data();
        if (unit != measure.unit &&
            (!unit.empty() || by_heading ||
             ((counted.is_content() || counted.plays(Part::approval)) && !lexicon_.measuring.contains(counted.key))))
          continue;
        const auto cued = [&](const Token& token) {
          return measure.cues.contains(token.key) || measure.cues.contains(token.verb) ||
                 measure.cues.contains(token.lower);
        };
        if (std::any_of(words.begin(), words.end(), cued)) return &measure;
      }
    }
    return nullptr;
  }

  std::vector<std::string> subject_in(TokenView words, const Measure* measure, const Token& counted) const {
    std::vector<std::string> subject;
    bool in_subclause = false;
    for (const auto& token : words) {
      if (token.plays(Part::unless)) break;
      in_subclause |= opens_subclause(token);
      if (in_subclause && token.kind != Token::Kind::code) continue;
      const bool measuring =
          lexicon_.measuring.contains(token.key) || &token == &counted ||
          (measure != nullptr && (measure->cues.contains(token.key) || measure->implied.contains(token.key)));
      const bool verb = draft_.verb && token.text == draft_.verb->text &&
                        ((lexicon_.conventional.contains(token.verb) && token.verb != "support") ||
                         (measure != nullptr && measure->general) || draft_.mood.strength == Mood::Strength::may) &&
                        (!token.nounlike || draft_.has(Role::subject));
      const bool facet = std::any_of(token.facets.begin(), token.facets.end(), [](const Facet& each) {
        return each.stated && (each.name == "language" || each.value == "ci");
      });
      // A formatter's name does not narrow a style.
      const bool tool = measure != nullptr && measure->general &&
                        (token.kind == Token::Kind::code || !token.options.empty()) && !has_text(token.text, "/") &&
                        !in_subclause;
      if ((is_specific(token, lexicon_) || (token.key == "file" && measure == nullptr)) && !tool && !measuring &&
          !verb && !facet && !contains(subject, token.key)) {
        subject.push_back(token.key);
      }
    }
    return subject;
  }

  // "The cap on retries is 3", "Retry count: at most 3"
  const Token& counted_elsewhere(std::size_t number) const {
    for (const auto words : {tokens_.first(number), TokenView(draft_.label)}) {
      for (auto i = words.size(); i-- > 0;) {
        const bool plural = words[i].form == Token::Form::plural || at(words, i + 1).key == "count";
        if (words[i].is_content() && words[i].kind == Token::Kind::word && plural &&
            !lexicon_.measuring.contains(words[i].key))
          return words[i];
      }
    }
    return at(tokens_, tokens_.size());
  }

  Quantity read_port(const Token& address) const {
    const auto& measure = *std::find_if(lexicon_.measures.begin(), lexicon_.measures.end(),
                                        [](const Measure& each) { return each.name == "port"; });
    return {.measure = measure.name,
            .low = address.port,
            .high = address.port,
            .subject = subject_of(&measure, address, false),
            .text = address.text};
  }

  // The clause's own words, its label's, and failing those its heading's.
  std::vector<std::string> subject_of(const Measure* measure, const Token& counted, bool general) const {
    auto subject = subject_in(tokens_, measure, counted);
    if (label_.size() <= 6 && (subject.empty() || (!general && subject.size() < 3))) {
      for (auto& key : subject_in(label_, measure, counted)) {
        if (!contains(subject, key)) subject.push_back(std::move(key));
      }
    }
    // "The default port" needs no other name.
    const auto is_default = [](const Token& token) { return token.lower.ends_with("default"); };
    if (subject.empty() && !general && measure != nullptr && std::any_of(tokens_.begin(), tokens_.end(), is_default))
      subject.emplace_back("default");
    return subject.empty() && !general ? subject_in(topic_, measure, counted) : subject;
  }

  std::optional<Quantity> read_amount(std::size_t first, std::size_t last) const {
    // "3 nested levels", "7 supported languages"
    auto position = last + 1;
    if (bound_of(at(tokens_, position)) != Part::none && at(tokens_, position).unit.name.empty()) ++position;
    const auto& adjacent = at(tokens_, position);
    if (adjacent.is_content() && adjacent.unit.name.empty() && adjacent.form != Token::Form::plural &&
        (at(tokens_, position + 1).form == Token::Form::plural || !at(tokens_, position + 1).unit.name.empty())) {
      ++position;
    }
    const auto bound = find_bound(first, last);
    const auto& following = at(tokens_, position);
    const bool bare = following.unit.name.empty() && !(following.is_content() && following.form == Token::Form::plural);
    const auto& counted = bare && bound.direction != Part::none && find_measure("", following) == nullptr
                              ? counted_elsewhere(first)
                              : following;
    const auto* measure = find_measure(counted.unit.name, counted);
    if (draft_.mood.negative && !bound.turned && bound.direction == Part::none) return std::nullopt;
    // "Line 1" is no width.
    if (measure != nullptr && measure->unit == "character" && counted.unit.name.empty() && tokens_[first].number < 20)
      return std::nullopt;
    const bool counts_things = counted.is_content() && counted.kind == Token::Kind::word &&
                               (counted.form == Token::Form::plural || counted.after_hyphen || &counted != &following ||
                                (tokens_[first].number == 1 && bound.direction != Part::none));
    if (counts_things && is_product(at(tokens_, first - 1))) return std::nullopt;  // "Vue 2 files"
    const auto& name =
        at(tokens_, first - (at(tokens_, first - 1).plays(Part::copula) || at(tokens_, first - 1).is("=") ? 2 : 1));
    const bool constant =
        name.is_content() && name.text.size() > 2 && name.commands.empty() &&
        (name.kind == Token::Kind::code ||
         (std::none_of(name.text.begin(), name.text.end(), is_lower) && is_upper(name.text.front()))) &&
        !counts_things && !tokens_[first].after_hyphen && &name != &at(tokens_, first - 1);
    if (measure == nullptr && counted.unit.name.empty() && !counts_things && !constant) return std::nullopt;

    Quantity quantity{.low = tokens_[first].number * counted.unit.factor,
                      .high = tokens_[last].number * counted.unit.factor};
    quantity.measure = measure != nullptr           ? measure->name
                       : !counted.unit.name.empty() ? std::string(counted.unit.name) + "s"
                       : counts_things
                           ? "number of " + (counted.key == "time" && draft_.verb ? draft_.verb->key : counted.key)
                           : "value of " + name.lower.substr(name.lower.rfind('.') + 1);
    // A limit on how many there are needs no other subject than the things counted.
    quantity.general = measure != nullptr
                           ? measure->general
                           : counted.unit.name.empty() && (!counts_things || bound.direction != Part::none);
    quantity.rough = any_plays(tokens_.first(first), Part::about) ||
                     vocabulary::is_listed(at(tokens_, first - 1).lower, "roughly") || draft_.mood.hedged;
    // Nobody wants a file of exactly 300 lines.
    const bool size = measure == nullptr && quantity.low >= 10 &&
                      (counted.unit.name == "line" || counted.unit.name == "word" || counted.unit.name == "character");
    if (!apply(quantity, bound.direction) && first == last)
      apply(quantity, measure != nullptr ? measure->bound : size ? Part::at_most : Part::none);
    // "May run past 300" goes against a ceiling of 300.
    if (draft_.mood.strength == Mood::Strength::may && bound.direction == Part::at_least)
      quantity.low = std::nextafter(quantity.low, unbounded);
    if (!quantity.measure.starts_with("value")) quantity.subject = subject_of(measure, counted, quantity.general);
    const auto amount = text_of(tokens_.subspan(
        first,
        ((counted.unit.name.empty() && !counts_things) || &counted != &following ? last : position) - first + 1));
    const bool says_bound =
        std::any_of(tokens_.begin() + static_cast<std::ptrdiff_t>(first),
                    tokens_.begin() + static_cast<std::ptrdiff_t>(std::min(position, tokens_.size())),
                    [](const Token& token) { return bound_of(token) != Part::none; });
    quantity.text = says_bound                   ? amount
                    : quantity.low == -unbounded ? "at most " + amount
                    : quantity.high == unbounded ? "at least " + amount
                                                 : amount;
    return quantity;
  }

  const Draft& draft_;
  const Lexicon& lexicon_;
  TokenView tokens_;
  TokenView label_;
  Tokens topic_;
};

}  // namespace

std::vector<Quantity> read_quantities(const Draft& draft, const Lexicon& lexicon) {
  if (std::none_of(draft.tokens.begin(), draft.tokens.end(),
                   [](const Token& token) { return token.kind == Token::Kind::number || token.port > 0; }))
    return {};
  return QuantityReader(draft, lexicon).run();
}

}  // namespace rcg::extract
