#pragma once

#include <map>
#include <optional>
#include <vector>

#include "rcg/model/snapshot.hpp"

namespace rcg::judge {

// Which rules outrank which: a graph over files and rules.
class Precedence {
 public:
  struct Rank {
    bool first_wins = true;
    Supersedes::Basis basis = Supersedes::Basis::declared;
  };
  // Two rules whose declarations rank each other, directly or through others.
  struct Cycle {
    std::size_t a = 0;
    std::size_t b = 0;
  };

  // With a target, a file that is loaded in several ways has only its seats on that target's folder chain.
  Precedence(const Corpus& corpus, const std::string& target);

  // By rule index. Empty if nothing ranks the two, or if each outranks the other.
  std::optional<Rank> rank(std::size_t a, std::size_t b) const;
  std::vector<Supersedes> edges() const;
  std::vector<Cycle> cycles() const;
  const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }

 private:
  // Files are nodes 0 to n - 1, and rule i is node n + i.
  struct Edge {
    std::size_t loser = 0;
    Supersedes::Basis basis = Supersedes::Basis::declared;
    std::size_t declared_by = 0;  // a rule
  };

  std::size_t node_of_rule(std::size_t rule) const { return corpus_.files.size() + rule; }
  std::vector<std::size_t> files_named(std::string_view name, std::size_t from) const;
  void add_edge(std::size_t winner, const Edge& edge);
  void add_depth_edges();
  void add_listed_edges();
  void add_written_edges();
  std::vector<bool> reachable(std::vector<std::size_t> from, bool declared_only) const;
  bool outranks(std::size_t a, std::size_t b, bool declared_only) const;
  bool is_deeper(std::size_t file, std::size_t than) const;

  const Corpus& corpus_;
  std::vector<std::vector<ChainSeat>> seats_;  // by file
  std::vector<std::size_t> file_of_rule_;
  std::map<std::size_t, std::vector<Edge>> edges_;  // by winner
  bool any_declared_ = false;
  std::vector<Diagnostic> diagnostics_;
};

}  // namespace rcg::judge
