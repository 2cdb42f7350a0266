#pragma once

#include <string_view>
#include <vector>

namespace rcg::extract {

class Lexicon;

// Longer than any sentence that a person writes. The grammar looks ahead, and would crawl through such text.
constexpr std::size_t longest_sentence = 4000;

// Views into `text`. Where the lines happen to wrap makes no difference.
std::vector<std::string_view> split_sentences(std::string_view text, const Lexicon& lexicon);

}  // namespace rcg::extract
