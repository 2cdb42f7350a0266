#pragma once

#include <fstream>
#include <string>

#include "rcg/model/statement.hpp"
#include "rcg/providers/models.hpp"

namespace rcg::semantic {

// Every pair that went to the judge, and its verdict, as JSON lines: the answer to "why was this not found?".
class PairsLog {
 public:
  // With an empty path it writes nothing.
  explicit PairsLog(std::string path);

  // Throws Error if it cannot write.
  void add(const Statement& a, const Statement& b, double similarity, const providers::Verdict& verdict);

 private:
  void require_sound() const;

  std::string path_;
  std::ofstream file_;
};

}  // namespace rcg::semantic
