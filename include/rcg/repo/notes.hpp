#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "rcg/repo/repository.hpp"

namespace rcg {

// One ref of git notes. Any number of processes may write to it at once, and none undoes another's work.
class Notes {
 public:
  // The note that a commit should have, given the one it has. It is asked again if another writer came first.
  using Writer = std::function<std::string(const std::string& commit, const std::optional<std::string>& note)>;
  // One note for a commit that two clones gave different ones.
  using Combiner = std::function<std::string(const std::string& local, const std::string& remote)>;

  Notes(const Repository& repository, std::string ref);

  std::optional<std::string> read(const std::string& commit) const;

  // These return how many notes changed. Writing takes one notes commit, or none if nothing changes.
  std::size_t write(const std::vector<std::string>& commits, const Writer& writer) const;
  std::size_t fetch(const std::string& remote, const Combiner& combine) const;

  struct Exchange {
    std::size_t received = 0;
    std::size_t sent = 0;
  };
  // Fetches first, and never forces.
  Exchange push(const std::string& remote, const Combiner& combine) const;

 private:
  using Tip = std::optional<Commit>;

  void advance(const std::function<std::optional<std::string>(const Tip&)>& next) const;
  std::string commit(const Tip& tip, const FileChanges& changes, const Tip& merged = std::nullopt) const;
  Tip download(const std::string& remote) const;
  std::size_t take_in(const Tip& theirs, const Combiner& combine) const;

  const Repository& repository_;
  std::shared_ptr<GitBackend> backend_;
  std::string ref_;
};

}  // namespace rcg
