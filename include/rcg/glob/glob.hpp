#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Globs over '/'-separated paths, anchored at both ends: `*`, `?` and `[a-z]` within a segment, `**` for any number of
// segments, `\` to escape. Only `expand_braces` knows braces.
namespace rcg::glob {

// Throws Error past 1,000 patterns.
std::vector<std::string> expand_braces(std::string_view pattern);

// A pattern that matches `path` alone.
std::string escape(std::string_view path);

bool matches(std::string_view pattern, std::string_view path);

// A plausible path that a pattern of each list matches, if there is one.
std::optional<std::string> witness(const std::vector<std::string>& a, const std::vector<std::string>& b);

// Whether every path that `inner` matches is matched by `outer`. May say no when unsure, never yes.
bool covers(const std::vector<std::string>& outer, const std::vector<std::string>& inner);

}  // namespace rcg::glob
