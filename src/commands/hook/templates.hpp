#pragma once

#include <string_view>

namespace rcg::commands {

// A file of hooks/.
std::string_view hook_script(std::string_view name);

// "OWNER/REPOSITORY@REF", or empty if this build does not know where it is published.
std::string_view published_action();

}  // namespace rcg::commands
