#include "formats/format.hpp"

namespace rcg::formats {

Format zed_format() { return {.name = "zed", .files = {"/.rules"}}; }

}  // namespace rcg::formats
