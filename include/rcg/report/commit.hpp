#pragma once

#include <string>

#include "rcg/report/report.hpp"

namespace rcg::report {

// For a commit that goes ahead: the findings and warnings that it brings, as text. Empty if there are none.
std::string note_on_commit(const results::DiffResult& result, const Options& options);

}  // namespace rcg::report
