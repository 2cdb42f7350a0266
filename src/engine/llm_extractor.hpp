#pragma once

#include <memory>
#include <string>
#include <vector>

#include "rcg/extract/extractor.hpp"
#include "rcg/providers/session.hpp"
#include "rcg/store/store.hpp"

namespace rcg::engine {

// Has a language model put each passage into a fixed schema. It is asked once for each passage, so an edit costs only
// the passages that it touches, and no rule's reading depends on the rest of its file.
class LlmExtractor {
 public:
  struct File {
    std::vector<Passage> passages;
    store::ParsedFile parsed;
  };

  LlmExtractor(providers::Session& models, const std::string& name);
  ~LlmExtractor();

  // Replaces the rules and diagnostics that the built-in extractor gave. A passage without a valid reply keeps its
  // built-in reading, and a diagnostic says so.
  void revise(std::vector<File>& files, const Glossary& glossary);

 private:
  std::unique_ptr<providers::Llm> llm_;
};

}  // namespace rcg::engine
