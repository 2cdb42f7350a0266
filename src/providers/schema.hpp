#pragma once

#include <string>
#include <string_view>

#include "rcg/providers/llm.hpp"

namespace rcg::providers {

// Compact JSON. Bytes that are not UTF-8 are replaced.
std::string to_text(const Json& value);

// The value in `text` with its enums in lower case and any extra field dropped, or where it departs from `schema`.
Answer read_reply(std::string_view text, const Json& schema);

}  // namespace rcg::providers
