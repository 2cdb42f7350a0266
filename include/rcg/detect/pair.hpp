#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "rcg/model/snapshot.hpp"

// The analyser's steps one by one, for a question about two rules.
namespace rcg::detect {

class Precedence;

// Two clauses that want different outcomes, whatever their scopes and ranks.
struct Opposition {
  std::size_t clause_a = 0;
  std::size_t clause_b = 0;
  FindingType type = FindingType::direct_contradiction;
  double confidence = 0;
  bool is_sure = false;      // enough to be reported even if nothing ranks the two
  bool are_apart = false;    // the clauses are for different languages, stages or the like
  bool is_excepted = false;  // one makes an exception for the other's case
  std::string reason;
};

// `a` and `b` are rules of those files.
std::vector<Opposition> oppositions(const RuleFile& file_a, const Statement& a, const RuleFile& file_b,
                                    const Statement& b);

// What a path says of its file: its language, its tier, whether it is a test.
std::vector<Facet> facets_of_path(const std::string& path);

struct Rank {
  bool first_wins = true;
  Supersedes::Basis basis = Supersedes::Basis::declared;
};

class Ranks {
 public:
  // `corpus` must outlive this object.
  explicit Ranks(const Corpus& corpus);
  Ranks(const Ranks&) = delete;
  Ranks& operator=(const Ranks&) = delete;
  ~Ranks();

  // By rule index. Empty if nothing ranks the two.
  std::optional<Rank> of(std::size_t a, std::size_t b) const;

 private:
  std::unique_ptr<Precedence> precedence_;
};

}  // namespace rcg::detect
