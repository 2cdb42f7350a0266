#include "extract/reuse.hpp"

#include <array>

#include "rcg/support/hash.hpp"

namespace rcg::extract {

std::string hash_of(const Passage& passage, std::string_view lead_in, bool is_under_title) {
  // A binding of every member, so that a new one cannot be forgotten here.
  const auto& [kind, text, line, end_line, starts, headings, parent, step, cells, columns, language, declared] =
      passage;
  std::string all;
  all.reserve(text.size() + 256);
  const auto add_numbers = [&](std::span<const int> numbers) {
    all.append(reinterpret_cast<const char*>(numbers.data()), numbers.size_bytes());
  };
  const auto size_of = [](const auto& parts) { return static_cast<int>(parts.size()); };
  const auto add = [&](std::string_view part) {
    add_numbers(std::array{size_of(part)});
    all += part;
  };
  add_numbers(std::array{static_cast<int>(kind), end_line - line, step > 0 ? 1 : 0, is_under_title ? 1 : 0,
                         size_of(starts), size_of(headings), size_of(cells), size_of(columns)});
  add_numbers(starts);
  add(lead_in);
  add(text);
  add(language);
  for (const auto* parts : {&headings, &cells, &columns}) {
    for (const std::string& part : *parts) add(part);
  }
  return content_hash(all);
}

void take_over(std::span<const Statement> earlier, const Origin& origin, int line, std::vector<Statement>& statements) {
  for (const Statement& before : earlier.subspan(origin.first, origin.count)) {
    Place& place = statements.emplace_back(before).place;
    place.line += line - origin.line;
    place.end_line += line - origin.line;
  }
}

}  // namespace rcg::extract
