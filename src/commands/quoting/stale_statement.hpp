#pragma once

#include <cstddef>
#include <optional>

#include "rcg/model/snapshot.hpp"

namespace rcg::commands {

// The one to quote for a diagnostic. Of several on its line, that is the first that has the words at issue.
std::optional<std::size_t> statement_of(const Diagnostic& stale, const Corpus& corpus);

}  // namespace rcg::commands
