#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "rcg/model/diagnostic.hpp"

namespace rcg::results {

struct TaskResult {
  std::string id;  // empty if there is nothing to read
  std::string prompt;
  std::size_t asked = 0;   // statements in question
  std::size_t unread = 0;  // those and the ones for later tasks
  std::string file;        // that holds the prompt, if one does
  std::vector<Diagnostic> diagnostics;
};

struct ReviewResult {
  struct Side {
    Place place;
    std::string text;
  };
  struct Entry {
    std::string verdict;  // a contract: conflict, compatible or stale_fact
    // What it comes to, also a contract: blocking, reported, accepted, overridden, apart, cleared or stale.
    std::string outcome;
    std::string finding;  // its id, if it is or was one
    Side a;
    Side b;
    std::string why;
  };

  std::string reader;
  std::optional<bool> passed_trial;
  std::size_t tasks = 0;
  std::size_t read = 0;  // statements that were unread, and are no longer
  std::size_t unread = 0;
  std::vector<Entry> entries;
  std::vector<std::string> written;
  std::vector<std::string> removed;
  std::vector<Diagnostic> diagnostics;
};

}  // namespace rcg::results
