// Two lines in sibling files or sections are the same but for one value, name or negation: "Deploy from `main`" and
// "Deploy from `release`".

#include <set>
#include <utility>

#include "checks/check.hpp"

namespace rcg::checks {
namespace {

constexpr std::size_t kFewestWordsAlone = 4;  // under another heading, fewer may be alike by chance
constexpr std::size_t kFewestItemsOfAList = 3;

// A line with its values taken out.
struct Outline {
  const Located* at = nullptr;
  std::string skeleton;
  std::vector<std::set<std::string>> slots;  // the values of each gap, if they were asked for
  std::size_t words = 0;
  bool is_negated = false;
};

Outline outline_of(const Located& located, bool with_values) {
  Outline outline{&located};
  const bool is_code = located.statement->kind == StatementKind::code_line;
  const auto is_a_name = [&](std::string_view word) {
    return is_code ? word.find_first_of("./") != std::string_view::npos : contains(located.statement->entities, word);
  };
  outline.skeleton.reserve(located.statement->text.size() + 1);
  bool is_in_slot = false;
  const auto add_value = [&](std::string_view value) {
    if (!std::exchange(is_in_slot, true)) {
      if (with_values) outline.slots.emplace_back();
      outline.skeleton += "_ ";
    }
    if (with_values) outline.slots.back().insert(ascii_lower(value));
  };
  const auto pieces = split(located.statement->text, '`');
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    if (i % 2 == 1) {
      add_value(pieces[i]);
      continue;
    }
    for (std::string_view word : split_words(pieces[i])) {
      constexpr std::string_view marks = "*_.,:;!()[]\"'|/-";
      word.remove_prefix(std::min(word.size(), word.find_first_not_of(marks)));
      word = word.substr(0, word.find_last_not_of(marks) + 1);
      const std::string lower = ascii_lower(word);
      if (word.empty() || (is_in_slot && (lower == "or" || lower == "and"))) continue;
      if (vocabulary::is_listed(lower, "examples")) return {};
      if (vocabulary::is_listed(lower, "negations")) {
        outline.is_negated = true;
      } else if ((std::ranges::any_of(word, is_digit) || is_a_name(lower)) && outline.words > 0) {
        add_value(lower);
      } else if (!vocabulary::is_listed(lower, "emphasis")) {
        (outline.skeleton += lower) += ' ';
        ++outline.words;
        is_in_slot = false;
      }
    }
  }
  return outline;
}

// "Types: `a`, `b`" says by its label what it lists.
std::size_t fewest_words(std::string_view text) {
  return !text.ends_with('`') ? kFewestWordsAlone : text.find(':') < text.find('`') ? 1 : 2;
}

std::string values_beyond(const std::set<std::string>& ours, const std::set<std::string>& theirs) {
  std::vector<std::string> values;
  std::ranges::set_difference(ours, theirs, std::back_inserter(values));
  return values.empty() ? "" : '`' + join(values, "`, `") + '`';
}

std::string letters_and_digits(std::string text) {
  std::erase_if(text, [](char c) { return !is_alnum(c); });
  return text;
}

// A placeholder, a sample test's name, or one agent's kind of rule file.
bool is_a_stand_in(std::string_view values) {
  return has_text(values, "<") || has_text(values, ".py::") || has_text(values, ".mdc`");
}

bool names_an_agent(std::string text) {
  text = ascii_lower(text);
  std::ranges::replace_if(
      text, [](char c) { return !is_alpha(c); }, ' ');
  return std::ranges::any_of(split_words(text),
                             [](std::string_view word) { return vocabulary::is_listed(word, "names of agents"); });
}

// How the two differ, or "" if they do not, or do in more than one way.
std::string difference_of(const Outline& a, const Outline& b) {
  const auto [ours, theirs] = std::ranges::mismatch(a.slots, b.slots);
  if (ours == a.slots.end()) return a.is_negated != b.is_negated ? "a negation" : "";
  // A line that opens with the value is about that value.
  const bool is_subject = ours == a.slots.begin() && a.skeleton.starts_with('_');
  if (a.is_negated != b.is_negated || is_subject || !std::equal(ours + 1, a.slots.end(), theirs + 1)) return "";
  const std::string only_ours = values_beyond(*ours, *theirs);
  const std::string only_theirs = values_beyond(*theirs, *ours);
  if (names_an_agent(only_ours + only_theirs)) return "";
  // A line may add a detail, or spell a call with its arguments. A list that is all of its line is meant to be whole.
  if (only_ours.empty() || only_theirs.empty()) {
    const bool is_a_list = a.slots.size() == 1 && a.skeleton.ends_with("_ ") &&
                           std::min(ours->size(), theirs->size()) >= kFewestItemsOfAList;
    return is_a_list ? only_ours + only_theirs + ", which only one lists" : "";
  }
  const auto is_in_both = [](std::string_view one, std::string_view other) {
    return has_text(other, one.substr(1, one.find_first_of("(`", 1) - 1));
  };
  if (is_in_both(only_ours, only_theirs) && is_in_both(only_theirs, only_ours)) return "";
  // A path or a command may be given with more or less of its beginning.
  const auto is_end_of = [](std::string_view part, std::string_view whole) {
    return part.find_first_of("/ ") != std::string_view::npos && whole.ends_with(part.substr(1));
  };
  if (is_end_of(only_ours, only_theirs) || is_end_of(only_theirs, only_ours)) return "";
  if (letters_and_digits(only_ours) == letters_and_digits(only_theirs) || is_a_stand_in(only_ours + only_theirs))
    return "";
  return only_ours + " against " + only_theirs;
}

// Few lines share their skeleton with another, so the rest are kept only as a hash.
std::map<std::string, std::vector<Outline>> lines_by_skeleton(const Input& input) {
  std::vector<std::pair<std::size_t, const Located*>> hashed;
  for (const Located& located : input.statements()) {
    const StatementKind kind = located.statement->kind;
    const bool is_prose =
        kind == StatementKind::sentence || kind == StatementKind::table_row || kind == StatementKind::entry;
    if ((!is_prose && (kind != StatementKind::code_line || !located.statement->is_rule)) ||
        !located.statement->declared->controls.empty())
      continue;
    if (const Outline outline = outline_of(located, false); outline.words > 0)
      hashed.emplace_back(std::hash<std::string>()(outline.skeleton), &located);
  }
  std::ranges::sort(hashed);
  std::map<std::string, std::vector<Outline>> lines;
  for (std::size_t i = 0; i < hashed.size(); ++i) {
    const auto [hash, located] = hashed[i];
    if ((i == 0 || hashed[i - 1].first != hash) && (i + 1 == hashed.size() || hashed[i + 1].first != hash)) continue;
    Outline outline = outline_of(*located, true);
    lines[outline.skeleton].push_back(std::move(outline));
  }
  return lines;
}

}  // namespace

Candidates twin_lines(const Input& input) {
  Candidates found;
  for (const auto& [skeleton, lines] : lines_by_skeleton(input)) {
    // A line that a file has many of is a template, and its values are meant to differ.
    std::map<const RuleFile*, std::size_t> in_file;
    for (const Outline& line : lines) ++in_file[line.at->file];
    std::vector<const Outline*> single;
    for (const Outline& line : lines) {
      if (in_file[line.at->file] == 1 || lines.size() == 2) single.push_back(&line);
    }
    // So is one that many files each have their own value in.
    std::set<std::vector<std::set<std::string>>> values;
    for (const Outline* line : single) values.insert(line->slots);
    if (values.size() > 2) continue;
    for (auto a = single.begin(); a != single.end(); ++a) {
      for (auto b = a + 1; b != single.end(); ++b) {
        const Located& ours = *(*a)->at;
        const Located& theirs = *(*b)->at;
        const std::string difference = is_worth_comparing(ours, theirs) ? difference_of(**a, **b) : "";
        // Files for different paths are often cut to one pattern, each with its own values.
        const bool is_per_scope = ours.statement->scope->activation == Activation::glob &&
                                  theirs.statement->scope->activation == Activation::glob;
        if (difference.empty() || is_per_scope || ours.statement->kind != theirs.statement->kind) continue;
        const bool is_alike_placed = ours.file != theirs.file &&
                                     ours.statement->innermost_heading() == theirs.statement->innermost_heading() &&
                                     ((*a)->words > 1 || !ours.statement->section.empty());
        if (!is_alike_placed && (difference == "a negation" || ours.statement->kind == StatementKind::code_line ||
                                 (*a)->words < fewest_words(ours.statement->text)))
          continue;
        found.push_back({.a = ours.side,
                         .b = theirs.side,
                         .type = difference == "a negation" ? FindingType::direct_contradiction
                                                            : FindingType::implicit_contradiction,
                         .evidence = ours.file == theirs.file ? Evidence::partial : Evidence::plain,
                         .reason = fmt::format("The two lines are the same but for {}.", difference)});
      }
    }
  }
  return found;
}

}  // namespace rcg::checks
