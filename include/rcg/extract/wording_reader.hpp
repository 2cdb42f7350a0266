#pragma once

#include <memory>
#include <string_view>

#include "rcg/model/glossary.hpp"
#include "rcg/model/wording.hpp"

namespace rcg::extract {

class Lexicon;

// Constructing one reads the vocabulary.
class WordingReader {
 public:
  explicit WordingReader(const Glossary& glossary);
  WordingReader(const WordingReader&) = delete;
  WordingReader& operator=(const WordingReader&) = delete;
  ~WordingReader();

  Wording read(std::string_view text) const;

 private:
  std::unique_ptr<Lexicon> lexicon_;
};

}  // namespace rcg::extract
