#pragma once

#include <optional>
#include <string>

namespace rcg {

// Keeps what was learnt from a git object, a tree or a commit, in a form that only the caller reads.
class FactMemo {
 public:
  virtual ~FactMemo() = default;
  virtual std::optional<std::string> find_facts(const std::string& object, const std::string& question) = 0;
  virtual void put_facts(const std::string& object, const std::string& question, const std::string& answer) = 0;
};

}  // namespace rcg
