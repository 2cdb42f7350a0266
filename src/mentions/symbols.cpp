#include "mentions/site.hpp"
#include "rcg/mentions/mentions.hpp"
#include "rcg/support/pattern.hpp"
#include "rcg/support/text.hpp"

namespace rcg::mentions {
namespace {

// "fooBar", "foo_bar" or "HTMLParser".
bool is_compound(std::string_view text) {
  for (std::size_t at = 1; at < text.size(); ++at) {
    const char before = text[at - 1];
    const std::string_view after = text.substr(at + 1);
    if (text[at] == '_' && is_alnum(before) && !after.empty() && is_alnum(after[0])) return true;
    if (!is_upper(text[at])) continue;
    if (is_lower(before) || is_digit(before)) return true;
    if (is_upper(before) && after.size() > 1 && is_lower(after[0]) && is_lower(after[1])) return true;
  }
  return false;
}

// A plain word is in every project, and a short one in most.
bool is_distinct_name(std::string_view name) {
  // Libraries read such a variable by themselves.
  if (name.size() < kShortestSymbol || !is_compound(name) || name.ends_with("_API_KEY")) return false;
  static const Pattern made_up(R"(\A(?:[Mm]y|[Yy]our|[Ff]oo|[Ss]ome|[Ee]xample)[A-Z_])");
  return !made_up.is_in(name);
}

}  // namespace

void read_symbol(const Site& site, std::string_view span) {
  if (!is_compound(span)) return;
  static const Pattern shape(
      R"(\A[<@$*&.]?((?:\w+(?:\.|::|->|#))*[A-Za-z_]\w*)(?:<.*>)?(?:\(.*\)|\s*/?>|=\S*|!|\[\])?;?\z)");
  static const Pattern part(R"([A-Za-z_]\w*)");
  const auto match = has_known_extension(span) ? std::nullopt : shape.find(span);
  if (!match) return;
  for (const Pattern::Match& name : part.find_all((*match)[1])) {
    if (!is_distinct_name(name[0])) continue;
    Mention& symbol = site.add(Mention::Kind::symbol, Mention::Form::code, name[0], name[0]);
    // Among examples a name shows a style, whether or not it is in use.
    if (site.around.stance == Mention::Stance::illustrative && symbol.stance < Mention::Stance::loose)
      symbol.stance = Mention::Stance::loose;
  }
}

// A sample has names of its own, but what it imports is meant to be there.
void read_source_line(const Site& site, std::string_view code) {
  if (!is_compound(code)) return;
  static const Pattern import(R"(\A\s*(?:import|from|use)\s)");
  if (!import.is_in(code)) return;
  static const Pattern any_name(R"(\b[A-Za-z_]\w*)");
  for (const Pattern::Match& name : any_name.find_all(code)) {
    if (is_distinct_name(name[0]) && !code.substr(0, offset_in(code, name[0])).ends_with(" as "))
      doubt(site.add(Mention::Kind::symbol, Mention::Form::argument, name[0], name[0]));
  }
}

}  // namespace rcg::mentions
