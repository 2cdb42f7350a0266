#include <algorithm>
#include <deque>
#include <limits>

#include "glob/pattern.hpp"
#include "rcg/glob/glob.hpp"
#include "rcg/support/text.hpp"

namespace rcg::glob {
namespace {

constexpr std::string_view filler = "example";
constexpr std::size_t longest_name_to_fill = 64;
// For a path that the negations leave in.
constexpr std::size_t longest_path_to_vary = 200;
constexpr int most_searches = 100;

// The shortest sequence that `a` and `b` both match: a breadth-first search over pairs of positions, where passing a
// star is free. `meet` gives a value that two elements both match.
template <class Value, class Element, class Meet>
std::optional<std::vector<Value>> shortest_common(const std::vector<Element>& a, const std::vector<Element>& b,
                                                  Meet meet) {
  struct Step {
    std::size_t length = std::numeric_limits<std::size_t>::max();
    std::size_t from = 0;
    std::optional<Value> value;
  };
  const auto width = b.size() + 1;
  std::vector<Step> steps((a.size() + 1) * width);
  steps.front().length = 0;
  for (std::deque<std::size_t> queue{0}; !queue.empty();) {
    const auto state = queue.front();
    queue.pop_front();
    const auto reach = [&](std::size_t next, std::optional<Value> value) {
      const auto length = steps[state].length + (value ? 1 : 0);
      if (length >= steps[next].length) return;
      queue.insert(value ? queue.end() : queue.begin(), next);
      steps[next] = {length, state, std::move(value)};
    };
    const auto i = state / width;
    const auto j = state % width;
    if (i < a.size() && a[i].star) reach(state + width, std::nullopt);
    if (j < b.size() && b[j].star) reach(state + 1, std::nullopt);
    if (i == a.size() || j == b.size() || (a[i].star && b[j].star)) continue;
    if (auto value = meet(a[i], b[j])) reach(state + (a[i].star ? 0 : width) + (b[j].star ? 0 : 1), std::move(value));
  }
  if (steps.back().length == Step{}.length) return std::nullopt;
  std::vector<Value> values;
  for (auto state = steps.size() - 1; state != 0; state = steps[state].from) {
    if (auto& value = steps[state].value) values.push_back(std::move(*value));
  }
  std::reverse(values.begin(), values.end());
  return values;
}

std::optional<char32_t> common_character(const Atom& a, const Atom& b) {
  std::optional<char32_t> any;
  for (const auto x : a.ranges()) {
    for (const auto y : b.ranges()) {
      const CharRange both{std::max(x.first, y.first), std::min(x.last, y.last)};
      if (both.first > both.last) continue;
      for (const auto readable : {CharRange{'a', 'z'}, CharRange{'0', '9'}, CharRange{'A', 'Z'}}) {
        const auto first = std::max(both.first, readable.first);
        if (first <= std::min(both.last, readable.last)) return first;
      }
      any = both.first;
    }
  }
  return any;
}

// Whether the two differ before either has a star.
template <class Iterator>
bool ends_differ(Iterator a, Iterator a_end, Iterator b, Iterator b_end) {
  for (; a != a_end && b != b_end && !a->star && !b->star; ++a, ++b) {
    if (!common_character(*a, *b)) return true;
  }
  return false;
}

std::optional<std::string> common_name(const Segment& a, const Segment& b) {
  // Most names differ at one end, which spares the search.
  if (ends_differ(a.atoms.begin(), a.atoms.end(), b.atoms.begin(), b.atoms.end()) ||
      ends_differ(a.atoms.rbegin(), a.atoms.rend(), b.atoms.rbegin(), b.atoms.rend()))
    return std::nullopt;
  const auto characters = shortest_common<char32_t>(a.atoms, b.atoms, common_character);
  if (!characters) return std::nullopt;
  auto name = to_utf8({characters->data(), characters->size()});
  if (name.size() > longest_name_to_fill) return name;
  // Put a word where a star matched nothing: ".ts" becomes "example.ts".
  const auto is_gap_edge = [&](std::size_t at) { return at >= name.size() || has_text("._-", name.substr(at, 1)); };
  for (auto at = name.size() + 1; at-- > 0;) {
    if (!is_gap_edge(at) || (at > 0 && !is_gap_edge(at - 1))) continue;
    auto longer = std::string(name).insert(at, filler);
    const auto literal = literal_pattern(longer).front();
    if (segment_covers(a, literal) && segment_covers(b, literal)) name = std::move(longer);
  }
  return name;
}

std::optional<std::string> common_path(const Pattern& a, const Pattern& b) {
  const auto names = shortest_common<std::string>(a, b, common_name);
  return names && !names->empty() ? std::optional(join(*names, "/")) : std::nullopt;
}

// The same path with one more folder, or one name made longer. No dot is added: `a.test.x.ts` would be a file of
// `*.test.*` that `*.test.ts` misses, but not one that anybody has.
std::vector<std::string> paths_near(const std::string& path) {
  std::vector<std::string> paths;
  for (std::size_t at = 0; at <= std::min(path.size(), longest_path_to_vary); ++at) {
    if (at == 0 || path[at - 1] == '/') paths.push_back(std::string(path).insert(at, "other/"));
    if (at == 0 || at == path.size() || !is_alnum(path[at]) || !is_alnum(path[at - 1]))
      paths.push_back(std::string(path).insert(at, "other"));
  }
  return paths;
}

}  // namespace

bool patterns_meet(const Pattern& a, const Pattern& b) { return common_path(a, b).has_value(); }

std::optional<std::string> witness(const std::vector<std::string>& a, const std::vector<std::string>& b) {
  if (start_apart(a, b)) return std::nullopt;
  const PatternList ours = parse_list(a);
  const PatternList theirs = parse_list(b);
  int searches = 0;
  for (const Part& part : ours.parts) {
    for (const Part& other : theirs.parts) {
      auto path = common_path(part.pattern, other.pattern);
      if (!path) continue;
      const auto is_in_both = [&](const std::string& each) {
        const Pattern literal = literal_pattern(each);
        return pattern_covers(part.pattern, literal) && pattern_covers(other.pattern, literal) &&
               !ours.leaves_out(part, literal) && !theirs.leaves_out(other, literal);
      };
      if ((part.holes.empty() && other.holes.empty()) || is_in_both(*path)) return path;
      if (++searches > most_searches) continue;
      for (auto& near : paths_near(*path)) {
        if (is_in_both(near)) return std::move(near);
      }
    }
  }
  return std::nullopt;
}

}  // namespace rcg::glob
