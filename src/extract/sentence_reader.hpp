#pragma once

#include <vector>

#include "extract/frame.hpp"

namespace rcg::extract {

// Reads the sentences of one passage in turn. Each may lean on those before it for a label or for what "it" means.
class SentenceReader {
 public:
  struct Reading {
    std::vector<Clause> clauses;
    std::string action;                      // of the leading clause, in the author's words
    Clause::Gate gate = Clause::Gate::none;  // set if the sentence only says whether to ask, about the one before
    bool exception = false;                  // the sentence excepts something from the one before
  };

  SentenceReader(Frames frames, const Lexicon& lexicon) : frames_(std::move(frames)), lexicon_(lexicon) {}

  Reading read(TokenView sentence);

 private:
  std::vector<Draft> read_labelled(TokenView label, TokenView rest);
  void resolve_pronouns(std::vector<Draft>& drafts);

  Frames frames_;
  const Lexicon& lexicon_;
  std::optional<Frame> label_;
  std::optional<Draft> previous_;
  Tokens question_;
  bool opening_ = true;
};

}  // namespace rcg::extract
