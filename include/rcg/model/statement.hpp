#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "rcg/model/claim.hpp"
#include "rcg/model/modality.hpp"
#include "rcg/model/passage.hpp"
#include "rcg/model/place.hpp"
#include "rcg/model/scope.hpp"
#include "rcg/model/shared.hpp"

namespace rcg {

enum class StatementKind { sentence, heading, table_row, code_line, diagram_entry, entry, description };

// One thing that a rule file says at one place, whether or not it is an instruction.
struct Statement {
  // Hash of the normalised text and of the polarity its context gives it. Copies share it.
  std::string id;
  std::string text;  // verbatim
  StatementKind kind = StatementKind::sentence;
  // Only rules are listed, counted and scored. Once a corpus is analysed, every side of a finding is one.
  bool is_rule = false;
  bool is_step = false;  // of a numbered list
  // Extraction sees no path, so that its result can be kept per blob. `place.file` and `scope` are set afterwards.
  Place place;
  // Of its first character on `place.line` and its last on `place.end_line`, in Unicode code points from 1.
  int column = 0;
  int end_column = 0;
  Shared<Scope> scope;
  std::string section;  // its headings, joined by " > "

  Modality modality = Modality::should;
  std::string action;                   // what is demanded or banned, in the author's words
  std::string action_class;             // the verb's family: "deploy", "delete", "use" …
  std::vector<std::string> conditions;  // in the author's words
  std::vector<std::string> entities;    // canonical names of the tools, paths and identifiers it names
  std::vector<std::string> tags;
  double confidence = 0;  // that this is a rule, and is read correctly
  Shared<Declared> declared;

  SharedList<Claim> claims;
  SharedList<Phrase> context;     // its headings and lead-ins, outermost first
  std::vector<std::string> keys;  // of all its words and of the parts of its code, sorted
  // Hash of the claims. Rewording that leaves it equal changed nothing that the analyser understands.
  std::string meaning;

  std::string_view innermost_heading() const {
    constexpr std::string_view kSeparator = " > ";
    const std::size_t at = section.rfind(kSeparator);
    return std::string_view(section).substr(at == std::string::npos ? 0 : at + kSeparator.size());
  }
  bool operator==(const Statement&) const = default;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(id, text, kind, is_rule, is_step, place, column, end_column, scope, section, modality, action, action_class,
            conditions, entities, tags, confidence, declared, claims, context, keys, meaning);
  }
};

}  // namespace rcg
