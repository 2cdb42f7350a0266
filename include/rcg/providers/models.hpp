#pragma once

#include <string>
#include <vector>

// What the semantic pass asks of a model, local or served.
namespace rcg::providers {

struct Identity {
  std::string provider;  // "local", "ollama"
  std::string model;
  std::string version;  // changes whenever its answers might: a digest of the weights, the prompt's version
};

using Vector = std::vector<float>;

class Embedder {
 public:
  virtual ~Embedder() = default;
  virtual Identity identity() = 0;
  // One unit vector for each text; an empty one where the model gave none.
  virtual std::vector<Vector> embed(const std::vector<std::string>& texts) = 0;
};

// A rule as a judge sees it. It names no path or line, so that a verdict outlives a move.
struct RuleText {
  std::string text;
  std::string context;  // its headings and lead-in
  std::string reading;  // what the built-in extractor makes of it
};

struct Pair {
  RuleText a;
  RuleText b;
};

struct Verdict {
  enum class Outcome { unjudged, compatible, incompatible };

  Outcome outcome = Outcome::unjudged;
  double confidence = 0;
  std::string reasoning;  // the judge's words or scores, or why there is no verdict
};

class Judge {
 public:
  virtual ~Judge() = default;
  virtual Identity identity() = 0;
  // One verdict for each pair.
  virtual std::vector<Verdict> judge(const std::vector<Pair>& pairs) = 0;
};

}  // namespace rcg::providers
