#pragma once

#include <vector>

#include "extract/frame.hpp"
#include "rcg/extract/extractor.hpp"

// The claims of a sentence, of a table's row, and of a model's account of a sentence.
namespace rcg::extract {

class WordPool;

struct SentenceReading {
  std::vector<Claim> claims;
  bool is_exception = false;
};

// `is_opening` says that it is the first sentence of its item.
SentenceReading read_sentence(TokenView sentence, Frames frames, bool is_opening, const Lexicon& lexicon);

std::vector<Claim> read_row(const std::vector<Tokens>& cells, const Frames& columns, const Frames& frames,
                            const Lexicon& lexicon);

std::vector<Claim> read_demand(const Demand& demand, WordPool& pool);

// Leaves only what reports a value: beside a command or in a table, an imperative says what something does.
void keep_as_description(std::vector<Claim>& claims);

}  // namespace rcg::extract
