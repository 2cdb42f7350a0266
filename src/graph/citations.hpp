#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "rcg/graph/coverage.hpp"

namespace rcg::graph {

// Follows a rule's `source` into one document.
class Citations {
 public:
  struct Cited {
    std::vector<std::size_t> paragraphs;
    bool is_quote = false;  // and so means each of them, whereas a section means one of its own
    bool is_lost = false;   // it is plainly meant for this document, and leads nowhere
  };

  Citations(std::string_view document, const std::vector<Paragraph>& paragraphs);

  Cited follow(std::string_view citation) const;

 private:
  struct Address {
    std::string number;
    std::vector<std::string> section_numbers;
    std::vector<std::string> titles;  // like the text, reduced to letters and digits
    std::string text;
  };

  template <class Test>
  std::vector<std::size_t> where(const Test& test) const;

  std::string document_;
  std::vector<Address> addresses_;
};

}  // namespace rcg::graph
