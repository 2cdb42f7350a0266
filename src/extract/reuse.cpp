#include "extract/reuse.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "rcg/support/hash.hpp"

namespace rcg::extract {

std::string hash_of(const Passage& passage, std::string_view lead_in, bool is_under_title) {
  // A binding of every member, so that a new one cannot be forgotten here.
  const auto& [kind, text, line, end_line, starts, headings, parent, step, cells, columns, language, declared] =
      passage;
  std::string all = fmt::format("{} {} {} {} {} {}", static_cast<int>(kind), end_line - line, fmt::join(starts, ","),
                                lead_in, step > 0, is_under_title);
  const auto add = [&](std::string_view part) { all.append(" " + std::to_string(part.size()) + ":").append(part); };
  add(text);
  add(language);
  for (const auto* parts : {&headings, &cells, &columns}) {
    all += ';';
    for (const std::string& part : *parts) add(part);
  }
  return content_hash(all);
}

Reuse::Reuse(const Earlier& earlier) : statements_(earlier.statements) {
  for (const Origin& origin : earlier.origins) origins_.emplace(origin.passage, &origin);
}

bool Reuse::take(const std::string& hash, int line, std::vector<Statement>& statements) const {
  const auto found = origins_.find(hash);
  if (found == origins_.end()) return false;
  const Origin& origin = *found->second;
  for (const Statement& before : statements_.subspan(origin.first, origin.count)) {
    Place& place = statements.emplace_back(before).place;
    place.line += line - origin.line;
    place.end_line += line - origin.line;
  }
  return true;
}

}  // namespace rcg::extract
