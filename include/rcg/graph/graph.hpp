#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "rcg/model/glossary.hpp"
#include "rcg/model/snapshot.hpp"

// How the rules of one snapshot relate to each other. It is derived, and no verdict rests on it.
namespace rcg::graph {

// The closest tie first.
enum class Relation { conflicts_with, depends_on, supersedes, shares_corner_case, shares_entity };

std::string_view name_of(Relation relation);

// A rule with its copies, or a catalogue entry with all its sentences.
struct Vertex {
  std::string id;    // its first rule's, with a suffix if another vertex has that already
  std::string name;  // the entry's own id
  std::string text;
  std::string category;
  Place place;
  std::vector<std::size_t> rules;  // indices into the corpus
  std::vector<std::string> entities;
  std::vector<std::string> corner_cases;
};

// `from` depends on, supersedes or conflicts with `to`.
struct Link {
  Relation relation = Relation::depends_on;
  std::size_t from = 0;
  std::size_t to = 0;
  std::string detail;   // a conflict's type, or why one rule supersedes the other
  std::string finding;  // its id, if there is one
  Severity severity = Severity::info;
  bool accepted = false;
  bool restated = false;      // the finding itself names other rules that say the same
  std::size_t from_rule = 0;  // which of the two vertices' rules
  std::size_t to_rule = 0;
};

// Vertices by label. Sharing is kept in this form because its pairs are quadratic.
using Sharing = std::map<std::string, std::vector<std::size_t>>;

struct Graph {
  std::vector<Vertex> vertices;  // in the order of the corpus
  std::vector<Link> links;
  Sharing by_entity;
  Sharing by_corner_case;
  // These two are indexed as the statements are, and say nothing of one that is no rule.
  std::vector<std::size_t> vertex_of_rule;
  std::vector<std::vector<std::string>> entities_of_rule;  // an entry's declared ones go with its first sentence
};

Graph build(const Snapshot& snapshot, const std::vector<Finding>& accepted, const Glossary& glossary);

// A `depends_on` that names no entry, and ids that two files use.
std::vector<Diagnostic> check_names(const Corpus& corpus);

}  // namespace rcg::graph
