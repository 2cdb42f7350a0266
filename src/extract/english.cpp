#include "extract/english.hpp"

#include <algorithm>

#include "extract/stemmer.hpp"
#include "rcg/support/text.hpp"

namespace rcg::extract {

using namespace std::string_view_literals;

std::string_view singular(std::string_view word, Arena& arena) {
  if (word.size() < 3 || word.back() != 's' || word.ends_with("ss"sv) || !is_alpha(word.front())) return word;
  if (word.ends_with("ies"sv) && word.size() > 4) return arena.keep_joined(word.substr(0, word.size() - 3), "y");
  const bool sibilant =
      word.ends_with("es"sv) && (word.ends_with("sses"sv) || word.ends_with("xes"sv) || word.ends_with("shes"sv) ||
                                 (word.ends_with("ches"sv) && !word.ends_with("caches"sv)));
  return word.substr(0, word.size() - (sibilant ? 2 : 1));
}

std::string_view english_stem(std::string_view word, Arena& arena) {
  if (word.size() < 3 || !std::ranges::all_of(word, is_alpha)) return word;
  thread_local const Stemmer stemmer("english");
  const std::string_view stem = stemmer(word);
  return word.starts_with(stem) ? word.substr(0, stem.size()) : arena.keep(stem);
}

}  // namespace rcg::extract
