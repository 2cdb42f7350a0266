#pragma once

#include <memory>
#include <string_view>

#include "rcg/model/bag_of_words.hpp"
#include "rcg/model/glossary.hpp"

namespace rcg::extract {

class Lexicon;

class BagReader {
 public:
  explicit BagReader(const Glossary& glossary);

  BagOfWords read(std::string_view text) const;

 private:
  std::shared_ptr<const Lexicon> lexicon_;
};

}  // namespace rcg::extract
