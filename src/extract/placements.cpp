// "Put design notes in `docs/design/`", and any path to a file

#include <set>

#include "extract/claims.hpp"
#include "extract/lexicon.hpp"
#include "extract/phrases.hpp"
#include "rcg/support/text.hpp"
#include "rcg/vocabulary/word_lists.hpp"

namespace rcg::extract {
namespace {

bool is_path(const Token& token) {
  return is_code(token) && token.commands.empty() && looks_like_path(token.text) && has_text(token.text, "/");
}

std::optional<Claim> read_destination(const ClauseInContext& in) {
  const Clause& clause = in.clause;
  if (!clause.verb || !vocabulary::is_listed(clause.family(), "with a destination")) return std::nullopt;
  if (std::ranges::none_of(clause.spans, has_code, &Span::tokens)) return std::nullopt;
  Placement placement;
  std::set<std::string_view> thing;
  for (const Span& span : clause.spans) {
    for (const Token& token : span.role <= Role::purpose ? TokenView(span.tokens) : TokenView()) {
      if (span.role == Role::place && is_path(token)) {
        // What follows the last slash is a folder too, unless it has an extension.
        const auto name = token.text.rfind('/') + 1;
        const bool is_file = token.text.find('.', name) != std::string::npos;
        placement.folders.emplace_back(is_file || token.text.ends_with('/') ? token.text.substr(0, name - 1)
                                                                            : token.text) += '/';
      } else if (is_specific(token, in.lexicon)) {
        thing.insert(token.key);
      }
    }
  }
  if (thing.empty() || placement.folders.empty()) return std::nullopt;
  Claim claim = claim_from(in);
  std::erase_if(claim.limits, [](const Phrase& limit) { return limit.role <= Role::purpose; });
  claim.cues.assign(thing.begin(), thing.end());
  placement.thing = join(claim.cues, " ");
  claim.content = std::move(placement);
  return claim;
}

// A path that ends in a file's name says where that file is.
std::optional<Placement> read_file_placement(std::string_view path) {
  const auto name = path.substr(path.rfind('/') + 1);
  const auto dot = name.find('.');
  if (dot == 0 || dot == std::string_view::npos || path.find_first_of("*<{[$:") != std::string_view::npos)
    return std::nullopt;
  return Placement{std::string(name), true, {std::string(path.substr(0, path.size() - name.size()))}};
}

}  // namespace

std::vector<Claim> read_placements(const ClauseInContext& in) {
  std::vector<Claim> claims;
  if (in.clause.mood.negative) return claims;
  if (auto destination = read_destination(in)) claims.push_back(std::move(*destination));
  if (!has_code(in.clause.tokens)) return claims;
  for (const Token& token : with_asides(in.clause.tokens)) {
    if (auto file = is_path(token) ? read_file_placement(token.text) : std::nullopt)
      claims.push_back({.content = std::move(*file), .form = Claim::Form::example});
  }
  return claims;
}

}  // namespace rcg::extract
