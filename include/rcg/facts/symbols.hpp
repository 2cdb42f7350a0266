#pragma once

#include <bitset>
#include <set>
#include <string>
#include <string_view>

namespace rcg::facts {

using Names = std::set<std::string, std::less<>>;

// Code, and the settings and templates beside it. Documents, which go stale too, do not count.
bool may_name_symbols(std::string_view path);

// Finds some identifiers in many texts, in one pass over each.
class NameScanner {
 public:
  explicit NameScanner(Names names);

  Names named_in(std::string_view text) const;
  // Those that it declares as a function, type or variable, in the way of any common language.
  Names defined_in(std::string_view text) const;

 private:
  template <class Visit>
  void scan(std::string_view text, Visit visit) const;

  Names names_;
  std::bitset<1U << 16U> outlines_;
};

}  // namespace rcg::facts
