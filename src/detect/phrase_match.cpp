#include "detect/phrase_match.hpp"

#include "detect/context.hpp"
#include "detect/phrases.hpp"
#include "detect/verb_agreement.hpp"
#include "rcg/support/text.hpp"
#include "rcg/vocabulary/word_lists.hpp"

namespace rcg::detect {
namespace {

bool covers(const Command& banned, const Command& run) {
  return banned.words.size() <= run.words.size() &&
         std::equal(banned.words.begin(), banned.words.end(), run.words.begin()) &&
         std::all_of(banned.flags.begin(), banned.flags.end(),
                     [&](const std::string& flag) { return contains(run.flags, flag); });
}

const Command* command_in(const Phrase& phrase, const Clause& clause) {
  for (const auto& command : clause.commands) {
    if (has_text(phrase.text, command.text) || ascii_lower(phrase.text) == command.text) return &command;
  }
  return nullptr;
}

// `UserId` and `userId`, or `@return` and `@returns`, have one key, but in code they are two names.
bool spelt_apart(const Phrase& a, const Phrase& b) {
  if (!has_text(b.text, "`")) return false;
  if (a.text.starts_with('`') && a.text != b.text && ascii_lower(a.text) == ascii_lower(b.text)) return true;
  if (a.names.size() != 1) return false;
  const auto& name = a.names.front();
  // `config.ini.sample` is there to be shared, and `config.ini` is not.
  if (b.names.size() == 1 && b.names.front().starts_with(name + ".") &&
      vocabulary::is_listed(b.names.front().substr(name.size() + 1), "template suffixes"))
    return true;
  // The attribute `#[expect]` is not the method `expect()`.
  const auto is_attribute = [](std::string_view text) { return text.starts_with("#[") || text.starts_with('['); };
  if (b.names.size() == 1 && is_attribute(name) != is_attribute(b.names.front())) return true;
  const bool cased =
      std::any_of(name.begin() + (a.text.starts_with('`') ? 0 : 1), name.end(), is_upper) && !has_text(name, ".");
  if (cased && has_text(ascii_lower(b.text), ascii_lower(name)) && !has_text(b.text, name)) return true;
  const auto folded = [](std::string_view text) {
    return ascii_lower(text.substr(0, text.size() - (text.ends_with('s') ? 1 : 0)));
  };
  // Prose speaks of a type in the plural.
  const bool type = is_upper(name.front()) && b.names.size() == 1 && is_upper(b.names.front().front());
  return b.names.size() == 1 && !type && name != b.names.front() && folded(name) == folded(b.names.front());
}

// The score is a product: the head, the words beside it on each side, the verbs, and the kind of text.
class PhraseMatcher {
 public:
  PhraseMatcher(const Phrase& wanted, const Clause& restriction, const Phrase& found, const Clause& action)
      : wanted_(wanted),
        restriction_(restriction),
        found_(found),
        action_(action),
        head_(*head_of(wanted)),
        banned_(command_in(wanted, restriction)),
        run_(command_in(found, action)) {}

  Match run() {
    double score = std::max(find_in(head_, found_), is_the_verb(head_) ? 0.95 : 0.0);
    if (score == 0 || names_something_else()) return {};
    for (const auto& term : wanted_.terms) score *= &term == &head_ ? 1 : modifier_met(term);
    score *= extra_words();
    score *= verbs();
    score *= command_against_prose();
    score *= kind_of_text();
    return {score, exact_};
  }

 private:
  bool is_the_verb(const Term& term) const {
    return term.key == action_.verb && !is_plain_verb(action_.verb) && found_.role <= Role::object;
  }

  bool names_something_else() const {
    // `Path` alone is not `path: Path`.
    const auto uses = [&](const Phrase& phrase) { return std::count(phrase.terms.begin(), phrase.terms.end(), head_); };
    const bool fragment = banned_ == nullptr && uses(wanted_) > std::max<std::ptrdiff_t>(1, uses(found_));
    if (head_.shape == Shape::code && (fragment || spelt_apart(wanted_, found_))) return true;
    return banned_ != nullptr && run_ != nullptr &&
           std::none_of(action_.commands.begin(), action_.commands.end(),
                        [&](const Command& each) { return covers(*banned_, each); });
  }

  double modifier_met(const Term& term) {
    if (!is_essential(term)) {
      // "Simple tests" are not all tests.
      const bool narrows = &term < &head_ && (head_.shape == Shape::word || term.key == "other") &&
                           !means_everywhere(term) && !mentions(action_, term.key);
      exact_ &= !narrows;
      return narrows ? 0.75 : 1;
    }
    if (const auto here = is_the_verb(term) ? 1 : find_in(term, found_); here > 0) {
      return term.shape >= Shape::code && banned_ != nullptr ? here : std::max(here, 0.9);
    }
    exact_ = false;
    // Words before code only describe it, but "`lint` warnings" are not `lint`.
    const bool describes = head_.shape >= Shape::code && term.shape < Shape::code;
    if (mentions(action_, term.key)) return describes ? 1 : 0.9;
    if (describes) return &term > &head_ ? 0.8 : 0.92;
    // One word of three or more may be put another way.
    return term.shape < Shape::code && std::count_if(wanted_.terms.begin(), wanted_.terms.end(), is_essential) >= 3
               ? 0.72
               : 0;
  }

  double extra_words() {
    const auto extra = [&](const Term& term) {
      return is_essential(term) && find_in(term, wanted_) == 0 && !mentions(restriction_, term.key);
    };
    const bool narrower = any_term(found_, extra);
    exact_ &= !narrower && (head_.shape < Shape::code || wanted_.terms.size() == 1 || wanted_.names == found_.names ||
                            banned_ != nullptr);
    if (!narrower || run_ != nullptr || is_the_verb(head_)) return 1;
    // "Mock data" is no mock, but "inline comments" are comments.
    const bool only_modifies = extra(found_.terms.back()) && !contains(found_.implied, head_.key);
    if (head_.shape >= Shape::code) return only_modifies ? 0.93 : 1;
    if (only_modifies) return 0.68;
    if (restriction_.whole_act && restriction_.verb == action_.verb && wanted_.role == Role::place) return 1;
    return head_.shape == Shape::name ? 0.95 : 0.85;
  }

  double verbs() const {
    const bool any_use = is_plain_verb(restriction_.verb);
    if (action_.rejecting && any_use && action_.gate == Clause::Gate::none) return 0;
    const bool same_command = banned_ != nullptr && run_ != nullptr && (any_use || restriction_.verb == action_.verb) &&
                              (found_.role != Role::subject || action_.form == Clause::Form::directive);
    if (same_command || (run_ != nullptr && head_.key.front() == '-' && any_use)) return 1;
    if (!is_the_verb(head_) || find_in(head_, found_) > 0)
      return verbs_agree(restriction_, action_, wanted_.role, found_.role);
    // The restriction's noun is the action's verb. The function `commit()` is not the act of committing.
    if ((!any_use && !is_adding_verb(restriction_.verb)) || action_.verb == "modify" || has_text(wanted_.text, "("))
      return 0;
    // "No mocks" meets "mock it", but "no copying" is seldom about every act of copying.
    const bool gated_word = restriction_.gate != Clause::Gate::none && head_.shape == Shape::word;
    return head_.shape == Shape::name || action_.whole_act || gated_word ? 1 : 0.7;
  }

  double command_against_prose() const {
    // A command is banned as a command, not as the words in it.
    if (banned_ != nullptr && run_ == nullptr) return banned_->words.size() > 1 ? 0.7 : 1;
    if (run_ == nullptr || banned_ != nullptr) return 1;
    // Nor is an argument what prose about that word means.
    const bool program_or_flag =
        head_.key == found_.terms.front().key || head_.key == run_->words.front() || head_.key.front() == '-';
    const bool same_act = restriction_.verb == action_.verb && !is_plain_verb(action_.verb);
    return program_or_flag || same_act || head_.shape == Shape::path ? 1 : 0.65;
  }

  // A common word proves less in a verbless list item, a remark or a label.
  double kind_of_text() const {
    // In "`NEWS`: an entry is required" the label is what the order is about.
    const bool ordered =
        restriction_.verb == "modify" && action_.verb.empty() && action_.form == Clause::Form::directive;
    double factor = found_.role == Role::aside || (found_.role == Role::label && !ordered) ? 0.75 : 1;
    if (head_.shape != Shape::word) return factor;
    if (found_.role == Role::label) return 0;
    const bool listed = restriction_.form == Clause::Form::listing || action_.form == Clause::Form::listing;
    if (listed || (restriction_.verb.empty() && !exact_)) factor *= 0.8;
    return restriction_.verb.empty() && restriction_.gate == Clause::Gate::none ? factor * 0.9 : factor;
  }

  const Phrase& wanted_;
  const Clause& restriction_;
  const Phrase& found_;
  const Clause& action_;
  const Term& head_;
  const Command* banned_;
  const Command* run_;
  bool exact_ = true;
};

}  // namespace

Match match_phrase(const Phrase& wanted, const Clause& restriction, const Phrase& found, const Clause& action) {
  return PhraseMatcher(wanted, restriction, found, action).run();
}

}  // namespace rcg::detect
