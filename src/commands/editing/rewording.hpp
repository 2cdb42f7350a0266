#pragma once

#include <string>
#include <vector>

#include "rcg/engine/engine.hpp"
#include "rcg/extract/extractor.hpp"

namespace rcg::commands {

// Suggests wordings for `rule` that end its conflict with `rival`. Each is first written into an overlay and analysed;
// "" means that none worked.
class Reworder {
 public:
  // `subject` is the assessment of `input`. It and `engine` must outlive this object.
  Reworder(engine::Engine& engine, engine::Input input, const policy::Assessment& subject);

  std::string as_exception(const Statement& rule, const Statement& rival);
  // It says what the rival says.
  std::string in_agreement(const Statement& rule, const Statement& rival);
  // It points to the rival, and so cannot drift from it.
  std::string in_deference(const Statement& rule, const Statement& rival);

 private:
  std::string in_place_of_clash(const Statement& rule, const Statement& rival, const std::string& wording);
  std::vector<Statement> read_alone(const std::string& text);
  std::string first_that_settles(const Statement& rule, const Statement& rival,
                                 const std::vector<std::string>& wordings);
  bool settles(const Statement& rule, const Statement& rival, const std::string& wording);

  engine::Engine& engine_;
  engine::Input input_;
  const Corpus& corpus_;
  extract::Extractor extractor_;
};

}  // namespace rcg::commands
