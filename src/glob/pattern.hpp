#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// A glob has one shape at two levels: a pattern is a sequence of segments and stars (`**`), and a segment is a sequence
// of character sets and stars (`*`). The algorithms are written once for both.
namespace rcg::glob {

struct CharRange {
  char32_t first = 0;
  char32_t last = 0;
};

struct Atom {
  bool star = false;
  std::vector<CharRange> set;        // sorted, with gaps between them; that of a star holds every character
  std::optional<CharRange> literal;  // in place of a set: most atoms are one, and it needs no memory of its own

  std::span<const CharRange> ranges() const { return literal ? std::span(&*literal, 1) : std::span(set); }
};

struct Segment {
  bool star = false;
  std::vector<Atom> atoms;  // those of `**` are the ones of `*`
};

using Pattern = std::vector<Segment>;

// The patterns of a list that add paths, each with the negations that take some of them away.
struct Part {
  Pattern pattern;
  std::vector<std::size_t> holes;  // indices of `negations`
};
struct PatternList {
  std::vector<Part> parts;
  std::vector<Pattern> negations;

  // Whether a negation takes all of `inner` out of `part`.
  bool leaves_out(const Part& part, const Pattern& inner) const;
};

// Whether the plain text with which they start shows that no two of their patterns share a path. That spares the
// parsing of most lists of a tree with many folders.
bool start_apart(const std::vector<std::string>& a, const std::vector<std::string>& b);

PatternList parse_list(const std::vector<std::string>& list);
// Whether some path matches both.
bool patterns_meet(const Pattern& a, const Pattern& b);

Pattern parse_pattern(std::string_view text);
Pattern literal_pattern(std::string_view path);
std::string to_utf8(std::u32string_view text);

bool segment_covers(const Segment& outer, const Segment& inner);
bool pattern_covers(const Pattern& outer, const Pattern& inner);

}  // namespace rcg::glob
