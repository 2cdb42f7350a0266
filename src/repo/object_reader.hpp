#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "repo/git_program.hpp"

namespace rcg {

// Reads any number of objects through one `git cat-file`. In a partial clone, git fetches those it lacks.
class ObjectReader {
 public:
  explicit ObjectReader(const GitProgram& git);

  // Nothing if the object is too large.
  std::optional<std::string> read(const std::string& id, std::string_view type, std::size_t max_bytes);

 private:
  [[noreturn]] void fail(const std::string& id, std::string_view type);

  ProcessSpec spec_;
  std::unique_ptr<Process> process_;
};

}  // namespace rcg
