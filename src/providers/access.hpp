#pragma once

#include <string>

#include "providers/service.hpp"

namespace rcg::providers {

// Each part comes from a flag, or else the environment, or else the user's configuration file.
Connection connection_for(Session& session, const Provider& provider, const std::string& model);

// A variable's value, fit for a header: trimmed, and refused if it has a line break. Empty if it is not set.
std::string secret_from(const char* variable);

}  // namespace rcg::providers
