#include <algorithm>

#include "glob/pattern.hpp"
#include "rcg/glob/glob.hpp"
#include "rcg/support/wildcard.hpp"

namespace rcg::glob {
namespace {

// A star of `outer` takes any run of `inner`; anything else must cover one element that is no star. Only the latest
// star is ever retried, which keeps the work within the product of the lengths.
template <class Element, class Covers>
bool sequence_covers(const std::vector<Element>& outer, const std::vector<Element>& inner, Covers element_covers) {
  std::size_t o = 0;
  std::size_t after_star = 0;
  std::size_t taken = 0;
  for (std::size_t i = 0; i < inner.size();) {
    if (o < outer.size() && outer[o].star) {
      after_star = ++o;
      taken = i;
    } else if (o < outer.size() && !inner[i].star && element_covers(outer[o], inner[i])) {
      ++o;
      ++i;
    } else if (after_star > 0) {
      o = after_star;
      i = ++taken;
    } else {
      return false;
    }
  }
  while (o < outer.size() && outer[o].star) ++o;
  return o == outer.size();
}

bool atom_covers(const Atom& outer, const Atom& inner) {
  return std::ranges::all_of(inner.ranges(), [&](CharRange part) {
    return std::ranges::any_of(outer.ranges(),
                               [&](CharRange whole) { return whole.first <= part.first && part.last <= whole.last; });
  });
}

// A segment that is parsed only if need be: a glob is held against far more paths than other globs.
struct WrittenSegment {
  bool star = false;
  std::string_view text;
};

std::vector<WrittenSegment> written_segments(std::string_view text, bool is_pattern) {
  std::vector<WrittenSegment> segments;
  const auto pieces = split(text, '/');
  segments.reserve(pieces.size() + 1);
  for (const std::string_view piece : pieces) {
    if (!piece.empty()) segments.push_back({is_pattern && piece == "**", piece});
  }
  if (!segments.empty() && segments.back().star) segments.push_back({false, "*"});
  return segments;
}

bool name_matches(const WrittenSegment& pattern, const WrittenSegment& name) {
  if (std::ranges::none_of(pattern.text, [](char c) { return c == '?' || c == '[' || c == '\\'; }))
    return fits_wildcards(pattern.text, name.text);
  return pattern_covers(parse_pattern(pattern.text), literal_pattern(name.text));
}

bool texts_start_apart(std::string_view a, std::string_view b) {
  const auto is_plain = [](char c) { return c != '*' && c != '?' && c != '[' && c != '\\'; };
  for (std::size_t at = 0; at < std::min(a.size(), b.size()) && is_plain(a[at]) && is_plain(b[at]); ++at) {
    // An empty segment counts for nothing.
    if (a[at] != b[at]) return (at > 0 && a[at - 1] != '/') || (a[at] != '/' && b[at] != '/');
  }
  return false;
}

}  // namespace

bool start_apart(const std::vector<std::string>& a, const std::vector<std::string>& b) {
  return std::ranges::all_of(a, [&](const std::string& ours) {
    return is_negation(ours) || std::ranges::all_of(b, [&](const std::string& theirs) {
             return is_negation(theirs) || texts_start_apart(ours, theirs);
           });
  });
}

bool segment_covers(const Segment& outer, const Segment& inner) {
  return sequence_covers(outer.atoms, inner.atoms, atom_covers);
}

bool pattern_covers(const Pattern& outer, const Pattern& inner) {
  return sequence_covers(outer, inner, segment_covers);
}

bool matches(std::string_view pattern, std::string_view path) {
  if (path.empty()) return false;
  return pattern == "**" ||
         sequence_covers(written_segments(pattern, true), written_segments(path, false), name_matches);
}

bool is_negation(std::string_view pattern) { return pattern.starts_with('!'); }

bool PatternList::leaves_out(const Part& part, const Pattern& inner) const {
  return std::ranges::any_of(part.holes, [&](std::size_t hole) { return pattern_covers(negations[hole], inner); });
}

PatternList parse_list(const std::vector<std::string>& list) {
  PatternList parsed;
  for (const auto& text : list) {
    if (is_negation(text)) {
      parsed.negations.push_back(parse_pattern(text.substr(1)));
    } else {
      parsed.parts.push_back({parse_pattern(text)});
    }
  }
  for (Part& part : parsed.parts) {
    for (std::size_t i = 0; i < parsed.negations.size(); ++i) {
      if (!pattern_covers(parsed.negations[i], part.pattern)) part.holes.push_back(i);
    }
  }
  return parsed;
}

bool list_matches(const std::vector<std::string>& list, std::string_view path) {
  if (std::ranges::none_of(list, is_negation))
    return std::ranges::any_of(list, [&](const std::string& pattern) { return matches(pattern, path); });
  return !path.empty() && covers(list, {escape(path)});
}

bool covers(const std::vector<std::string>& outer, const std::vector<std::string>& inner) {
  if (std::ranges::find(outer, "**") != outer.end() && std::ranges::none_of(outer, is_negation)) return true;
  if (outer == inner) return true;
  if (start_apart(outer, inner)) return std::ranges::all_of(inner, is_negation);
  const PatternList wide = parse_list(outer);
  const PatternList narrow = parse_list(inner);
  return std::ranges::all_of(narrow.parts, [&](const Part& part) {
    const auto spares = [&](std::size_t hole) {
      return narrow.leaves_out(part, wide.negations[hole]) || !patterns_meet(wide.negations[hole], part.pattern);
    };
    return std::ranges::any_of(wide.parts, [&](const Part& whole) {
      return pattern_covers(whole.pattern, part.pattern) && std::ranges::all_of(whole.holes, spares);
    });
  });
}

}  // namespace rcg::glob
