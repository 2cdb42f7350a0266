#include "extract/controls.hpp"

#include <fmt/format.h>

#include <tuple>
#include <utility>

#include "extract/lexicon.hpp"
#include "extract/sentence_reader.hpp"
#include "extract/tagger.hpp"
#include "extract/terms.hpp"
#include "rcg/support/wildcard.hpp"
#include "rcg/vocabulary/tables.hpp"

namespace rcg::extract {
namespace {

constexpr std::size_t longest_control_order = 300;

// What the control is about, as an order that prose might give.
std::string order_of(const Control& control) {
  auto pattern = control.patterns.front();
  if (control.target == Control::Target::action)
    return std::string(trim(fmt::format("{} {}", pattern == "*" ? "use" : pattern, control.resource)));
  if (control.target == Control::Target::read) return fmt::format("read `{}`", pattern);
  if (control.target == Control::Target::write) return fmt::format("edit `{}`", pattern);
  if (control.target != Control::Target::command) return fmt::format("use `{}`", pattern);
  for (const auto& other : control.also) pattern += " " + other;
  std::erase_if(pattern, [](char c) { return c == '*' || c == '`'; });
  return trim(pattern).empty() ? "run" : fmt::format("run `{}`", trim(pattern));
}

// `branch == "main"` is a place, as in "push to main". Prose has no way to meet any other condition.
void add_condition(const std::string& condition, const Lexicon& lexicon, Clause& clause) {
  const auto sign = condition.find(" == \"");
  const auto first = clause.phrases.size();
  if (sign != std::string::npos && !has_text(condition, "*")) {
    const auto pieces = split(std::string_view(condition).substr(sign), '"');
    for (std::size_t value = 1; value < pieces.size(); value += 2) {
      auto phrase = make_phrase({Role::place, value > 1, false, tag(pieces[value], lexicon).tokens}, lexicon);
      if (!phrase.terms.empty()) clause.phrases.push_back(std::move(phrase));
    }
  }
  if (clause.phrases.size() == first)
    clause.phrases.push_back({.role = Role::condition, .terms = {{condition, Term::Shape::code}}, .text = condition});
}

// `terraform destroy` and `db/drop_table` say what they do.
bool names_damage(const Control& control, const Lexicon& lexicon) {
  if (control.target != Control::Target::command && control.target != Control::Target::mcp) return false;
  auto name = ascii_lower(control.patterns.front().substr(0, longest_control_order));
  std::ranges::replace_if(
      name, [](char c) { return !is_alpha(c); }, ' ');
  return std::ranges::any_of(split_words(name), [&](std::string_view word) {
    const auto* verb = lexicon.verbs.find(lexicon.stem(std::string(word)));
    return verb != nullptr && verb->family != "modify" && lexicon.risky.contains(verb->family);
  });
}

Clause clause_of_control(const Control& control, const Lexicon& lexicon) {
  const auto order = order_of(control);
  Clause clause{.verb = control.target == Control::Target::action ? control.patterns.front() : "use"};
  clause.own_verb = clause.verb;
  if (order.size() <= longest_control_order) {
    auto reading = SentenceReader({}, lexicon).read(tag("Always " + order, lexicon).tokens);
    if (!reading.clauses.empty()) clause = std::move(reading.clauses.front());
  }
  using Effect = Control::Effect;
  clause.modality = control.effect == Effect::deny  ? Modality::must_not
                    : control.effect == Effect::ask ? Modality::must
                                                    : Modality::may;
  clause.gate = control.effect == Effect::ask     ? Clause::Gate::ask_first
                : control.effect == Effect::allow ? Clause::Gate::unasked
                                                  : Clause::Gate::none;
  std::tie(clause.form, clause.universal, clause.certainty) = std::tuple(Clause::Form::directive, false, 1);
  clause.risky |= names_damage(control, lexicon);
  // It holds for every part of the project, and chooses no tool.
  clause.facets.clear();
  clause.choices.clear();
  clause.quantities.clear();
  for (const auto& condition : control.conditions) add_condition(condition, lexicon, clause);
  return clause;
}

// `git *` takes in `git push`, which prose calls "push".
void add_incidental(const Control& wide, std::vector<Control>& controls) {
  static const auto table = vocabulary::table("commands");
  for (const auto& row : table["actions"].rows) {
    for (const auto item : row.items) {
      const std::string command(item);
      auto narrow = wide;
      std::tie(narrow.patterns, narrow.incidental) = std::pair(std::vector{command, command + " *"}, true);
      if (fits_any(wide.patterns, command + " *") && !fits_any(wide.except, command) &&
          order_of(narrow) != order_of(wide))
        controls.push_back(std::move(narrow));
    }
  }
}

}  // namespace

Statement read_controls(const Passage& passage, const Lexicon& lexicon) {
  Statement rule{.text = passage.text,
                 .place = {"", passage.line, passage.end_line},
                 .section = join(passage.headings, " > "),
                 .action = order_of(passage.declared.controls.front()),
                 .declared = passage.declared};
  for (const auto& control : passage.declared.controls) {
    if (control.target == Control::Target::command && control.also.empty())
      add_incidental(control, rule.declared.controls);
  }
  for (const auto& control : rule.declared.controls) rule.clauses.push_back(clause_of_control(control, lexicon));
  return rule;
}

}  // namespace rcg::extract
