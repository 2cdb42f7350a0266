#pragma once

#include <string>

#include "lsp/view.hpp"

namespace rcg::lsp {

enum class Markup { markdown, plain };

// Who loads the statement at `position`, what it is ranked or at odds with, and what is related. Null if none is there.
Json hover_at(View& view, const std::string& path, const Json& position, Markup markup);

}  // namespace rcg::lsp
