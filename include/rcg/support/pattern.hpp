#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rcg {

// A PCRE2 regular expression over bytes, in which `^` and `$` match at each line. A search that would take too long
// finds nothing, and so does one in an empty text. The expression is rcg's own: users' text enters it only through
// `literal`. Several threads may search with one.
class Pattern {
 public:
  // The whole match, then each group. They point into the text, and a group that took no part is empty.
  using Match = std::vector<std::string_view>;

  explicit Pattern(const std::string& expression);

  std::optional<Match> find(std::string_view text, std::size_t from = 0) const;
  std::vector<Match> find_all(std::string_view text) const;
  bool is_in(std::string_view text) const { return find(text).has_value(); }

  static std::string literal(std::string_view text);
  // A group that matches any of `texts`, the longest first.
  static std::string any_of(std::vector<std::string_view> texts);

 private:
  std::shared_ptr<void> code_;
};

// `part` must point into `text`.
inline std::size_t offset_in(std::string_view text, std::string_view part) {
  return static_cast<std::size_t>(part.data() - text.data());
}

}  // namespace rcg
