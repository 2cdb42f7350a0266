#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "repo/git_program.hpp"
#include "repo/objects.hpp"

namespace rcg {

// Reads any number of objects through one `git cat-file`. In a partial clone, git fetches those it lacks.
class ObjectReader final : public Objects {
 public:
  explicit ObjectReader(const GitProgram& git);

  std::optional<std::string> read(const std::string& id, std::string_view type, std::size_t max_bytes) override;

 private:
  [[noreturn]] void fail(const std::string& id, std::string_view type);

  ProcessSpec spec_;
  std::unique_ptr<Process> process_;
};

}  // namespace rcg
