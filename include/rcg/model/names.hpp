#pragma once

#include <string_view>

#include "rcg/model/snapshot.hpp"

namespace rcg {

// The spellings of JSON and SQL, which are a contract.
std::string_view name_of(Activation activation);
std::string_view name_of(FindingType type);
std::string_view name_of(Level level);
std::string_view name_of(Modality modality);
std::string_view name_of(Pass pass);
std::string_view name_of(Severity severity);
std::string_view name_of(StatementKind kind);
std::string_view name_of(Supersedes::Basis basis);

// "its file is deeper"
std::string_view why_it_outranks(Supersedes::Basis basis);

}  // namespace rcg
