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
  for (const auto x : a.ranges) {
    for (const auto y : b.ranges) {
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

}  // namespace

std::optional<std::string> witness(const std::vector<std::string>& a, const std::vector<std::string>& b) {
  std::vector<Pattern> others;
  others.reserve(b.size());
  for (const auto& text : b) others.push_back(parse_pattern(text));
  for (const auto& text : a) {
    const auto pattern = parse_pattern(text);
    for (const auto& other : others) {
      const auto names = shortest_common<std::string>(pattern, other, common_name);
      if (names && !names->empty()) return join(*names, "/");
    }
  }
  return std::nullopt;
}

}  // namespace rcg::glob
