#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/links.hpp"

namespace rcg::formats {

// False for the likes of `@someone`, `@types/node` and source files.
bool may_name_a_document(const Import& import);

// The document that an import in `importer` loads, sought in `folders` in turn. Nothing if it names source code, a
// package or a person, or if it is broken, which is reported.
std::optional<Destination> find_import_target(FileLookup& source, const Import& import, const std::string& importer,
                                              const std::vector<std::string>& folders,
                                              std::vector<Diagnostic>& diagnostics);

}  // namespace rcg::formats
