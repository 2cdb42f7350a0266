#pragma once

#include <string>
#include <string_view>

// The endings of regular English words.
namespace rcg::extract {

std::string singular(std::string_view word);

// The Porter2 stem of a word in ASCII letters, as Snowball 2.2 gives it. That library takes several times as long, and
// every start stems the whole vocabulary.
std::string english_stem(std::string_view word);

}  // namespace rcg::extract
