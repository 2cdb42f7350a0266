#pragma once

#include <string_view>

namespace rcg::vocabulary {

// Whether `word` is in the row `list` of data/word_lists.txt. The row must exist.
bool is_listed(std::string_view word, std::string_view list);

}  // namespace rcg::vocabulary
