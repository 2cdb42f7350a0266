#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "rcg/model/diagnostic.hpp"
#include "rcg/model/glossary.hpp"
#include "rcg/model/origin.hpp"
#include "rcg/model/passage.hpp"
#include "rcg/model/statement.hpp"

namespace rcg::extract {

class Lexicon;

// It names no file, so it can be kept per blob.
struct Extraction {
  std::vector<Statement> statements;
  std::vector<Diagnostic> diagnostics;
  std::vector<Origin> origins;  // of the passages whose statements a later version may take over
  std::size_t reused = 0;       // statements that came from an earlier version
};

// What an extractor with the same glossary made of another version of the file.
struct Earlier {
  std::span<const Statement> statements;
  std::span<const Origin> origins;
};

// One demand of a sentence, as a model gives it.
struct Demand {
  std::size_t sentence = 0;  // index into the excerpt's
  Modality modality = Modality::should;
  Act::Gate gate = Act::Gate::none;
  std::string action;  // a verb and its object, in English and without negation
  std::string condition;
  std::string exception;
};

// A passage of prose, for a model to read.
struct Excerpt {
  std::size_t passage = 0;
  std::vector<std::string> context;            // headings, lead-ins and column titles, outermost first
  std::vector<std::string> sentences;          // verbatim
  std::optional<std::vector<Demand>> demands;  // its answer
};

// The first to be constructed reads the vocabulary, as does each with a glossary. Copies share it, and any number of
// threads may use one at once.
class Extractor {
 public:
  explicit Extractor(const Glossary& glossary = {});

  // Where one of `excerpts` has an answer, its demands take the place of what the grammar reads.
  Extraction extract(const std::vector<Passage>& passages, std::span<const Excerpt> excerpts = {}) const;
  // The same result, reading only the passages that `earlier` lacks.
  Extraction extract_again(const std::vector<Passage>& passages, const Earlier& earlier) const;
  std::vector<Excerpt> excerpts_of(const std::vector<Passage>& passages) const;

  // Any text in the vocabulary of claims, as one phrase for each word with content.
  std::vector<Phrase> words_of(std::string_view text) const;

 private:
  std::shared_ptr<const Lexicon> lexicon_;
};

}  // namespace rcg::extract
