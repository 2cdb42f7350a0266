#include "app/wordings.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "app/rule_edit.hpp"
#include "rcg/support/text.hpp"

namespace rcg::app {
namespace {

std::string first_that_settles(Trial& trial, const Statement& rule, const Statement& rival,
                               const std::vector<std::string>& wordings) {
  if (!trial.is_prose(rule)) return "";
  const auto found =
      std::ranges::find_if(wordings, [&](const std::string& wording) { return trial.settles(rule, wording, rival); });
  return found == wordings.end() ? "" : *found;
}

// "Never" loses its capital; "NEVER" and "TypeScript" keep theirs.
std::string mid_sentence(std::string text) {
  const std::size_t start = std::min(text.find_first_not_of("*_"), text.size());
  const std::string word = text.substr(start, text.find(' ', start) - start);
  if (std::ranges::count_if(word, is_upper) == 1) text.replace(start, 1, ascii_lower(word.substr(0, 1)));
  return text;
}

}  // namespace

std::string as_exception(Trial& trial, const Statement& rule, const Statement& rival) {
  const std::string text = unwrapped(rule.text);
  return first_that_settles(trial, rule, rival, {"As an exception, " + mid_sentence(text), "Exception: " + text});
}

std::string in_agreement(Trial& trial, const Statement& rule, const Statement& rival) {
  return trial.is_prose(rival) ? first_that_settles(trial, rule, rival, {unwrapped(rival.text)}) : "";
}

std::string in_deference(Trial& trial, const Statement& rule, const Statement& rival) {
  std::string where = rule.place.file == rival.place.file ? "this file" : '`' + rival.place.file + '`';
  if (!rival.section.empty()) where += fmt::format(", under \"{}\"", trim(split(rival.section, '>').back()));
  return first_that_settles(trial, rule, rival, {fmt::format("On this point, follow the rule in {}.", where)});
}

}  // namespace rcg::app
