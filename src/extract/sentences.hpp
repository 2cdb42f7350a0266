#pragma once

#include <string_view>
#include <vector>

namespace rcg::extract {

class Lexicon;

// Views into `text`. Where the lines happen to wrap makes no difference.
std::vector<std::string_view> split_sentences(std::string_view text, const Lexicon& lexicon);

}  // namespace rcg::extract
