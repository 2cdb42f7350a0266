#pragma once

#include <string>
#include <vector>

#include "rcg/formats/document.hpp"

namespace rcg::formats {

struct Comment {
  std::string text;  // without its delimiters
  int line = 0;      // the first
};

// Gives each `rcg:accept ["OTHER RULE"] REASON` to the passage on its line, or else to the next one.
void attach_accept_comments(const std::vector<Comment>& comments, Document& document);

}  // namespace rcg::formats
