#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rcg/model/control.hpp"
#include "rcg/model/modality.hpp"

namespace rcg {

// An `rcg:accept` comment beside a rule.
struct AcceptComment {
  int line = 0;
  std::string other_rule;  // as quoted in the comment; empty: any
  std::string reason;

  bool operator==(const AcceptComment&) const = default;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(line, other_rule, reason);
  }
};

// What a structured rule list states about an entry, beside its text.
struct Declared {
  std::string name;  // the entry's own id
  std::optional<Modality> modality;
  std::optional<int> priority;          // the higher wins
  std::vector<std::string> supersedes;  // names of entries, or paths of files
  std::vector<std::string> globs;       // relative to the corpus root, braces expanded; empty: the file's scope
  std::vector<std::string> tags;
  std::string category;
  std::vector<std::string> depends_on;  // names of entries
  std::vector<std::string> entities;
  std::vector<std::string> corner_cases;
  std::vector<std::string> sources;  // citations of the documents that it comes from, as written
  std::string severity;              // of breaking it, as written
  std::vector<AcceptComment> accepts;
  // If there are any, they are the meaning: the text is not read as prose, and the rule has one clause for each.
  std::vector<Control> controls;

  bool operator==(const Declared&) const = default;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(name, modality, priority, supersedes, globs, tags, category, depends_on, entities, corner_cases, sources,
            severity, accepts, controls);
  }
};

enum class PassageKind { paragraph, list_item, heading, table_row, code_block, entry, description };

// One block of a rule file, in reading order.
struct Passage {
  PassageKind kind = PassageKind::paragraph;
  // The source, inline markup intact, less bullets, check boxes, `#`, `>`, fences, indentation and HTML comments.
  // It holds one '\n' per source line break, so an offset gives a line. A list item holds its first paragraph only.
  std::string text;
  int line = 0;  // of the first character of `text`
  int end_line = 0;
  // For each line of `text`, the source column at which it starts, in Unicode code points from 1. A tab is one column.
  std::vector<int> starts;
  // Enclosing headings and XML-like tags, outermost first. A heading does not list itself.
  std::vector<std::string> headings;
  // Index of the passage that introduces this one: the enclosing list item, or else the paragraph directly before the
  // list, table or code block. Negative: none.
  int parent = -1;
  int step = 0;                      // position in a numbered list, from 1
  std::vector<std::string> cells;    // of a table's body row
  std::vector<std::string> columns;  // that table's header cells
  std::string language;              // of a code block, in lower case
  Declared declared;
};

}  // namespace rcg
