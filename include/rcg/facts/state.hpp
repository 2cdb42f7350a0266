#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "rcg/model/fact_memo.hpp"
#include "rcg/repo/repository.hpp"

namespace rcg::facts {

// Work done, as opposed to found in the memo.
struct Work {
  std::size_t manifests_read = 0;
  std::size_t commits_searched = 0;
};

// One state of all the files around a corpus.
struct State {
  enum class Source : std::uint8_t { other, commit, index, work_tree };

  std::shared_ptr<FileSet> files;  // null where a lone file belongs to no known project
  std::string corpus_root;         // within `files`: "" or "a/b"
  Source source = Source::other;
  std::optional<Commit> commit;
  const Repository* repository = nullptr;
  FactMemo* memo = nullptr;
  Work* work = nullptr;
};

}  // namespace rcg::facts
