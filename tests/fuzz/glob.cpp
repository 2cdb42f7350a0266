// The input is a glob, another glob and a path, a line each.

#include "rcg/glob/glob.hpp"

#include "fuzz/target.hpp"
#include "rcg/support/error.hpp"
#include "rcg/support/text.hpp"

void rcg::fuzz::try_input(std::string_view input) {
  const auto lines = split(input, '\n');
  if (lines.size() < 3 || has_text(input, {"\0", 1})) return;
  std::vector<std::string> a;
  std::vector<std::string> b;
  try {
    a = glob::from_written(lines[0]);
    b = glob::from_written(lines[1]);
  } catch (const Error&) {
    return;
  }
  constexpr std::size_t most_pairs = 64;
  if (a.size() * b.size() > most_pairs) return;
  const auto is_in = [](const std::vector<std::string>& patterns, std::string_view path) {
    return std::ranges::any_of(patterns, [&](const std::string& pattern) { return glob::matches(pattern, path); });
  };
  const std::string_view path = lines[2];
  const auto witness = glob::witness(a, b);
  require(witness.has_value() == glob::witness(b, a).has_value(), "intersection is symmetric");
  require(witness || !is_in(a, path) || !is_in(b, path), "a shared path means a witness");
  // Stray bytes from two globs can make one character between them.
  const bool is_ascii = std::ranges::all_of(input, [](char c) { return static_cast<unsigned char>(c) < 0x80; });
  require(!witness || !is_ascii || (is_in(a, *witness) && is_in(b, *witness)), "a witness matches both");
  if (path.find_first_not_of('/') == std::string_view::npos) return;
  require(!glob::covers(a, b) || !is_in(b, path) || is_in(a, path), "what covers a glob matches its paths");
  require(glob::matches(glob::escape(path), path), "an escaped path matches itself");
  glob::split_list(input);
}
