#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rcg/model/bag_of_words.hpp"

// Which rules stand for which paragraphs of the document that they were written from.
namespace rcg::graph {

struct Paragraph {
  int line = 0;
  int end_line = 0;
  std::vector<std::string> headings;
  std::string number;  // "4.2", if it starts with one
  std::string text;
  BagOfWords wording;
  BagOfWords context;        // its nearest heading and the line that introduces it
  std::string_view skipped;  // why it is not substantive; empty if it is
};

struct Numbered {
  std::string_view number;  // empty if there is none
  std::string_view rest;
};

// "§ 4.2 Records" and "Section 4.2: Records" are "4.2" and "Records".
Numbered split_number(std::string_view text);

// A rule, as far as coverage goes.
struct Claim {
  std::size_t vertex = 0;
  std::vector<BagOfWords> wordings;  // of all of it, and of each sentence if it has several
  std::vector<std::string> sources;
};

struct Match {
  enum class Basis {
    citation,
    wording,
    // These do not cover.
    other_figure,
    opposite,
    too_few_words,
  };

  std::size_t vertex = 0;
  Basis basis = Basis::wording;
  double similarity = 0;
};

struct Coverage {
  struct Entry {
    Paragraph paragraph;
    std::vector<Match> rules;      // those that cover it
    std::optional<Match> nearest;  // of the others
  };
  struct LostCitation {
    std::size_t vertex = 0;
    std::string citation;
  };

  std::vector<Entry> substantive;
  std::vector<Paragraph> skipped;
  std::vector<LostCitation> lost;  // they name this document, or none, and lead to no paragraph

  std::size_t covered() const;
  double share() const;
};

std::string_view name_of(Match::Basis basis);

// `document` is the name of its file.
Coverage cover(std::string_view document, std::vector<Paragraph> paragraphs, const std::vector<Claim>& claims);

}  // namespace rcg::graph
