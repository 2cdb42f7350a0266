#pragma once

#include <optional>

#include "extract/frame.hpp"

namespace rcg::extract {

// Finishes a draft. Empty if it only describes something and demands nothing.
std::optional<Clause> build_clause(Draft draft, TokenView sentence, const Frames& frames, const Lexicon& lexicon);

}  // namespace rcg::extract
