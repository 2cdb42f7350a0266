#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "repo/git_backend.hpp"
#include "repo/object_reader.hpp"

namespace rcg {

// The objects that need no fetching. Any number of threads may read at once.
class ObjectsAtHand final : public Objects {
 public:
  explicit ObjectsAtHand(const Repository& repository)
      : backend_(backend_of(repository)), git_(repository.location(), no_fetching()) {}

  std::optional<std::string> read(const std::string& id, std::string_view type, std::size_t max_bytes) override;

 private:
  // One thread's, for one read. An object database of libgit2 would make threads wait for each other.
  struct Readers {
    ObjectReader git;
    std::unique_ptr<Objects> libgit2;
  };

  std::shared_ptr<GitBackend> backend_;
  GitProgram git_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Readers>> idle_;
};

}  // namespace rcg
