#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Globs over '/'-separated paths, anchored at both ends: `*`, `?` and `[a-z]` within a segment, `**` for any number of
// segments, `\` to escape. A final `**` needs one segment at least. Only `expand_braces` and
// `from_written` know braces.
//
// In a list, a pattern that starts with `!` takes its paths out of the others, except out of one that lies wholly
// within it: that one brings paths back.
namespace rcg::glob {

// In bytes. Intersecting two globs takes the product of their lengths.
inline constexpr std::size_t longest_glob = 1024;

// Throws Error past 1,000 patterns.
std::vector<std::string> expand_braces(std::string_view pattern);

// Splits "*.ts, *.{js,jsx}" at the commas outside braces, and drops the quotes around each piece.
std::vector<std::string> split_list(std::string_view text);

// The patterns for a glob as people write it. "*.ts" matches at any depth, "src/" and "src" mean all below that
// folder, and a leading "./" or "/" is dropped. Throws Error if it is too long or expands too far.
std::vector<std::string> from_written(std::string_view written);

// A pattern that matches `path` alone.
std::string escape(std::string_view path);

bool matches(std::string_view pattern, std::string_view path);

bool is_negation(std::string_view pattern);
bool list_matches(const std::vector<std::string>& list, std::string_view path);

// A plausible path that each list matches, if there is one.
std::optional<std::string> witness(const std::vector<std::string>& a, const std::vector<std::string>& b);

// Whether every path that `inner` matches is matched by `outer`. May say no when unsure, never yes.
bool covers(const std::vector<std::string>& outer, const std::vector<std::string>& inner);

}  // namespace rcg::glob
