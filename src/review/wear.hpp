#pragma once

#include <string>

#include "rcg/config/reviews.hpp"
#include "rcg/extract/extractor.hpp"
#include "rcg/review/standing.hpp"

namespace rcg::review {

// How far `text` is from the wording that it resembles.
Wear wear_of_text(const config::Wording& before, const std::string& text, const extract::Extractor& extractor);

// The same for a statement that stands under another heading or lead-in.
Wear wear_of_context(const std::string& before, const std::string& after);

}  // namespace rcg::review
