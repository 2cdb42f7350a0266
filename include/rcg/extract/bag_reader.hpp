#pragma once

#include <memory>
#include <string_view>

#include "rcg/model/bag_of_words.hpp"
#include "rcg/model/glossary.hpp"

namespace rcg::extract {

class Lexicon;

// Constructing one reads the vocabulary.
class BagReader {
 public:
  explicit BagReader(const Glossary& glossary);
  BagReader(const BagReader&) = delete;
  BagReader& operator=(const BagReader&) = delete;
  ~BagReader();

  BagOfWords read(std::string_view text) const;

 private:
  std::unique_ptr<Lexicon> lexicon_;
};

}  // namespace rcg::extract
