#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "rcg/eval/baselines.hpp"
#include "rcg/support/text.hpp"

namespace rcg::eval {
namespace {

constexpr std::string_view kNegations = "avoid cannot don't mustn't never no not shouldn't without";
constexpr std::string_view kFillers =
    "a all always an and any are as at be by do every for in is it must of on or should that the this to use when with "
    "you your";
// Of the shorter rule's words.
constexpr double kLeastShared = 0.5;

struct Keywords {
  std::set<std::string> words;
  bool is_negative = false;
};

Keywords keywords_in(std::string_view line) {
  std::string text = fold_case(line);
  std::ranges::replace_if(
      text, [](char c) { return static_cast<unsigned char>(c) < 0x80 && !is_alnum(c) && c != '\''; }, ' ');
  Keywords keywords;
  for (const std::string_view word : split_words(text)) {
    if (contains(split_words(kNegations), word)) {
      keywords.is_negative = true;
    } else if (!contains(split_words(kFillers), word)) {
      keywords.words.emplace(word.ends_with('s') ? word.substr(0, word.size() - 1) : word);
    }
  }
  return keywords;
}

// With its closing '/'. A file in a dot folder, such as .cursor/rules, speaks for the folder that holds that.
std::string governed_folder(const std::string& file) {
  std::string folder = '/' + file.substr(0, file.rfind('/') + 1);
  if (const std::size_t dot = folder.find("/."); dot != std::string::npos) folder.resize(dot + 1);
  return folder.substr(1);
}

}  // namespace

Prediction by_keywords(const Case& sample) {
  const std::string folder_a = governed_folder(sample.a.file);
  const std::string folder_b = governed_folder(sample.b.file);
  if (!sample.target.starts_with(folder_a) || !sample.target.starts_with(folder_b)) {
    return {"disjoint_applicability", "the target is outside a rule's folder"};
  }
  const Keywords a = keywords_in(line_at(sample, sample.a));
  const Keywords b = keywords_in(line_at(sample, sample.b));
  const std::size_t fewest = std::min(a.words.size(), b.words.size());
  if (fewest == 0) return {"insufficient_evidence", "a rule has no keyword"};
  const auto shared = std::ranges::count_if(a.words, [&](const std::string& word) { return b.words.contains(word); });
  const bool is_opposed = a.is_negative != b.is_negative;
  const std::string reason =
      fmt::format("{} of {} keywords are shared, with {} polarity", shared, fewest, is_opposed ? "opposite" : "one");
  if (!is_opposed || static_cast<double>(shared) < kLeastShared * static_cast<double>(fewest)) {
    return {"compatible", reason};
  }
  return {folder_a == folder_b ? kConflict : "valid_override", reason};
}

}  // namespace rcg::eval
