#include "formats/format.hpp"

namespace rcg::formats {

// Ruler joins these into the root file of every agent, which projects often keep out of git.
Format ruler_format() {
  return {.name = "ruler",
          .folders = {".ruler/"},
          .extensions = {".md"},
          .seat = "agents.md",
          .binds_all = true,
          .holds_lists = false};
}

}  // namespace rcg::formats
