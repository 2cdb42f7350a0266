#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "rcg/explain/work.hpp"
#include "rcg/extract/extractor.hpp"
#include "rcg/model/snapshot.hpp"

namespace rcg::explain {

enum class Presence { loaded, on_demand, not_loaded };
enum class Standing { in_force, overridden, disputed };

// The spellings of JSON, which are a contract.
std::string_view name_of(Presence presence);
std::string_view name_of(Standing standing);

// "`web/**`, `api/**`"
std::string quoted_globs(const std::vector<std::string>& globs);

// Files and rules are named by their index in the corpus.
struct Loading {
  std::size_t file = 0;
  Presence presence = Presence::not_loaded;
  std::string why;
  std::vector<std::string> agents;  // those that load it for the target
};

struct Override {
  std::size_t winner = 0;
  Supersedes::Basis basis = Supersedes::Basis::declared;
  std::string finding;
  bool is_partial = false;  // only for some files, or only if the winner's condition holds
};

struct Firing {
  std::size_t rule = 0;
  std::size_t file = 0;
  int rank = 1;  // 1: nothing that fires outranks it
  Standing standing = Standing::in_force;
  std::string match;                    // why it bears on the task
  std::vector<std::string> conditions;  // those of its own that the target and the task leave open
  std::vector<Override> overridden_by;
};

struct SetAside {
  std::size_t rule = 0;
  std::string why;
};

struct Explanation {
  Work work;
  std::vector<Loading> files;          // all of the corpus, in its order
  std::vector<Firing> rules;           // by rank, the narrower file first
  std::vector<SetAside> set_aside;     // loaded, but its own words exclude this work
  std::vector<Finding> disagreements;  // that nothing settles, with only the rules that fire
};

// `findings` are those of `corpus`.
Explanation explain(const Corpus& corpus, const std::vector<Finding>& findings, const Work& work,
                    const extract::Extractor& reader);

}  // namespace rcg::explain
