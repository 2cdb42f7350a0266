#pragma once

#include <iosfwd>
#include <string>

#include "rcg/server/settings.hpp"

namespace rcg::server {

// Speaks the Model Context Protocol about the corpus at `folder`, until the input ends.
void serve_mcp(std::istream& in, std::ostream& out, const std::string& folder, const Workers& workers);

}  // namespace rcg::server
