#include "fuzz/document.hpp"

void rcg::fuzz::try_input(std::string_view input) { checked_document("rego", input); }
