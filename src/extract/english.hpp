#pragma once

#include <string_view>

#include "extract/arena.hpp"

// The endings of regular English words. A result views the word, or the arena if it is spelt otherwise.
namespace rcg::extract {

std::string_view singular(std::string_view word, Arena& arena);

// The word itself, unless it is all ASCII letters.
std::string_view english_stem(std::string_view word, Arena& arena);

}  // namespace rcg::extract
