#pragma once

#include <map>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "extract/frame.hpp"
#include "rcg/model/passage.hpp"
#include "rcg/model/shared.hpp"

namespace rcg::extract {

class WordPool;

// The headings and lead-ins of one file, each read once, and only if a passage under it is read.
class Outline {
 public:
  // What stands above a passage, outermost first.
  struct Above {
    Frames frames;
    SharedList<Phrase> context;  // for `Statement::context`
  };

  Outline(const std::vector<Passage>& passages, WordPool& pool);

  // It lasts until the next call.
  const Above& above(const Passage& passage);
  // `text` must be part of a passage.
  const Frame& frame_for(std::string_view text, Role role);
  // A file's title names the file, and no part of it.
  bool is_under_title(const Passage& passage) const;
  // Drops all that views the pool.
  void clear();

 private:
  struct Entry {
    Frame frame;
    std::optional<Phrase> phrase;
  };

  Entry& entry_for(std::string_view text, Role role);
  Entry* lead_in_at(int index);

  const std::vector<Passage>& passages_;
  WordPool& pool_;
  const std::string* title_ = nullptr;
  std::map<std::pair<std::string_view, Role>, Entry> entries_;
  std::map<int, Entry*> lead_ins_;  // by passage
  const Passage* last_ = nullptr;   // the one that `above_` is for
  Above above_;
};

}  // namespace rcg::extract
