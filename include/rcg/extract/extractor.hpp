#pragma once

#include <memory>
#include <vector>

#include "rcg/model/diagnostic.hpp"
#include "rcg/model/glossary.hpp"
#include "rcg/model/passage.hpp"
#include "rcg/model/statement.hpp"

namespace rcg::extract {

class Lexicon;

// It names no file, so it can be kept per blob.
struct Extraction {
  std::vector<Statement> statements;
  std::vector<Diagnostic> diagnostics;
};

// The built-in extractor. Constructing one reads the vocabulary, so wait until a file needs it. One per thread.
class Extractor {
 public:
  explicit Extractor(const Glossary& glossary = {});
  Extractor(const Extractor&) = delete;
  Extractor& operator=(const Extractor&) = delete;
  ~Extractor();

  Extraction extract(const std::vector<Passage>& passages);

 private:
  std::unique_ptr<Lexicon> lexicon_;
};

}  // namespace rcg::extract
