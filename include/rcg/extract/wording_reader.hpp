#pragma once

#include <memory>
#include <string_view>

#include "rcg/model/bag_of_words.hpp"
#include "rcg/model/glossary.hpp"

namespace rcg::extract {

class Lexicon;

// Constructing one reads the vocabulary.
class WordingReader {
 public:
  explicit WordingReader(const Glossary& glossary);
  WordingReader(const WordingReader&) = delete;
  WordingReader& operator=(const WordingReader&) = delete;
  ~WordingReader();

  BagOfWords read(std::string_view text) const;

 private:
  std::unique_ptr<Lexicon> lexicon_;
};

}  // namespace rcg::extract
