#pragma once

#include <span>
#include <string_view>

namespace rcg::vocabulary {

struct EmbeddedFile {
  std::string_view name;
  std::string_view text;
};

// Defined in a source that the build generates from data/.
std::span<const EmbeddedFile> embedded_files();

}  // namespace rcg::vocabulary
