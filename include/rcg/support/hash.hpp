#pragma once

#include <string>
#include <string_view>

namespace rcg {

// Sixteen hex digits. Rule and finding ids are made of it and users store those, so it must never change.
std::string content_hash(std::string_view bytes);

}  // namespace rcg
