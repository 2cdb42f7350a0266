#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "rcg/model/statement.hpp"

// Who said something of the rules, and when.
namespace rcg::results {

struct CommitLine {
  std::string id;  // empty for what is not committed yet
  std::int64_t time = 0;
  std::string author;
  std::string subject;
};

// What a reader recorded of two statements that the rules still have.
struct ReaderVerdict {
  bool is_dismissal = false;  // the two are compatible; else they conflict
  std::string reader;
  std::string why;
  bool is_sure = false;
  bool is_due = false;  // a side has changed since
  std::string record;
  std::optional<CommitLine> recorded_by;  // nothing if history does not tell
  std::vector<Statement> a;               // neither is empty
  std::vector<Statement> b;
  std::vector<std::string> findings;  // the ids of those that stand between the two, open or accepted
};

}  // namespace rcg::results
