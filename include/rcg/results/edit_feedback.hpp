#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "rcg/model/diagnostic.hpp"
#include "rcg/model/finding.hpp"
#include "rcg/model/statement.hpp"
#include "rcg/related/related.hpp"

namespace rcg::results {

// What a coding agent has yet to hear about its edit of one project's rules.
struct EditFeedback {
  struct Conflict {
    Finding finding;
    Statement own;  // the side that was edited, if one was
    Statement other;
    std::vector<Place> copies;  // of `other`
  };

  struct Problem {
    Diagnostic diagnostic;
    std::string text;  // of its line; empty if it is about no statement
  };

  struct Reading {
    struct Neighbour {
      Statement statement;
      related::Neighbour::Basis basis = related::Neighbour::Basis::words;
    };

    Statement own;
    bool is_removed = false;
    std::vector<Neighbour> neighbours;
  };

  std::filesystem::path root;
  bool is_in_git = false;
  std::vector<std::string> edited;
  std::string failure;  // why the edit could not be checked
  std::vector<Conflict> conflicts;
  std::vector<Problem> problems;
  std::vector<Reading> twins;
  std::vector<Reading> related;

  bool empty() const {
    return failure.empty() && conflicts.empty() && problems.empty() && twins.empty() && related.empty();
  }
};

}  // namespace rcg::results
