#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "rcg/extract/extractor.hpp"

// Extraction with outside help: something else puts each sentence in plain English, and the grammar reads that.
namespace rcg::extract {

// One demand of a sentence, in English.
struct Demand {
  std::size_t sentence = 0;  // index into the excerpt's
  Modality modality = Modality::should;
  Clause::Gate gate = Clause::Gate::none;
  std::string action;  // a verb and its object, without negation
  std::string condition;
  std::string exception;
};

struct Restatement {
  std::string topic;
  std::vector<Demand> demands;
};

// A passage of prose, to be restated.
struct Excerpt {
  std::size_t passage = 0;
  std::vector<std::string> context;    // headings, lead-ins and column titles, outermost first
  std::vector<std::string> sentences;  // verbatim
  std::optional<Restatement> restatement;
};

class Restater {
 public:
  explicit Restater(const Glossary& glossary);
  Restater(const Restater&) = delete;
  Restater& operator=(const Restater&) = delete;
  ~Restater();

  std::vector<Excerpt> excerpts_of(const std::vector<Passage>& passages);

  // `rules` are those that the built-in extractor found in `passages`. Restated ones take their place, with the text
  // that the author wrote. The diagnostics are about the passages that were not restated.
  Extraction revise(std::vector<Statement> rules, std::vector<Passage> passages, const std::vector<Excerpt>& excerpts);

 private:
  std::optional<Statement> rule_of(const Passage& passage, const Excerpt& excerpt, std::size_t sentence);

  std::unique_ptr<Lexicon> lexicon_;
  Extractor extractor_;
};

}  // namespace rcg::extract
