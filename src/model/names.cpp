#include "rcg/model/names.hpp"

#include <initializer_list>

namespace rcg {
namespace {

template <class Enum>
std::string_view pick(Enum value, std::initializer_list<std::string_view> names) {
  return names.begin()[static_cast<std::size_t>(value)];
}

}  // namespace

std::string_view name_of(Activation activation) {
  return pick(activation, {"always", "directory", "glob", "model", "manual"});
}

std::string_view name_of(FindingType type) {
  return pick(type, {"direct_contradiction", "constitution_conflict", "implicit_contradiction", "exception_conflict",
                     "precedence_ambiguity", "scope_overlap", "valid_override"});
}

std::string_view name_of(Level level) { return pick(level, {"note", "warning", "error"}); }

std::string_view name_of(Modality modality) {
  return pick(modality, {"MUST", "MUST_NOT", "SHOULD", "SHOULD_NOT", "MAY"});
}

std::string_view name_of(Pass pass) { return pick(pass, {"syntactic", "semantic", "precedence", "review"}); }

std::string_view name_of(Severity severity) { return pick(severity, {"info", "warning", "error", "critical"}); }

std::string_view name_of(StatementKind kind) {
  return pick(kind, {"sentence", "heading", "table_row", "code_line", "diagram_entry", "entry", "description"});
}

std::string_view name_of(Supersedes::Basis basis) {
  return pick(basis, {"deeper_file", "declared", "priority", "constitution"});
}

std::string_view why_it_outranks(Supersedes::Basis basis) {
  return pick(basis, {"its file is deeper", "its precedence is declared", "its priority is higher",
                      "it is in the constitution"});
}

}  // namespace rcg
