#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "rcg/model/snapshot.hpp"

// How records name statements. Records are committed, so a key rests on the author's words alone, never on what this
// version of rcg makes of them.
namespace rcg::review {

// The same however its lines wrap.
std::string unwrapped(std::string_view text);

std::string key_of(std::string_view identity);

// A corpus whose statements are known by their words and what stands above them. All take a statement's index.
class KeyedCorpus {
 public:
  // `corpus` must outlive this object.
  explicit KeyedCorpus(const Corpus& corpus);

  const Corpus& corpus() const { return corpus_; }
  std::size_t size() const { return texts_.size(); }

  const std::string& text(std::size_t statement) const { return *texts_[statement]; }
  // The nearest heading, and the line that introduces its list.
  const std::string& context(std::size_t statement) const { return *contexts_[statement]; }
  // For verdicts, which follow a statement to any file.
  std::string wording_key(std::size_t statement) const;

  // Statements with one audience can apply together with the same others.
  std::string audience(std::size_t statement) const;
  // For marks of having been read. It includes the audience, since a statement in a new scope has new neighbours.
  std::string identity(std::size_t statement) const;

 private:
  const Corpus& corpus_;
  // Most texts are their statement's own, and most contexts that of the statement before. The rest are kept here.
  std::vector<std::unique_ptr<const std::string>> kept_;
  std::vector<const std::string*> texts_;
  std::vector<const std::string*> contexts_;
};

// For each statement of `head`, whether `base` lacks it. It compares no hashes, which an author could make collide.
std::vector<bool> changed_since(const KeyedCorpus& base, const KeyedCorpus& head);

}  // namespace rcg::review
