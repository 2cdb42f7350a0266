#pragma once

namespace rcg::config {

// Version 2 added `reach`.
inline constexpr int accepted_version = 2;

}  // namespace rcg::config
