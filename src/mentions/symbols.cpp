#include "mentions/site.hpp"
#include "rcg/mentions/mentions.hpp"
#include "rcg/support/pattern.hpp"

namespace rcg::mentions {
namespace {

// A plain word is in every project, and a short one in most.
bool is_distinct_name(std::string_view name) {
  static const Pattern compound(R"([a-z\d][A-Z]|[A-Za-z\d]_[A-Za-z\d]|[A-Z]{2}[a-z]{2})");
  static const Pattern made_up(R"(\A(?:[Mm]y|[Yy]our|[Ff]oo|[Ss]ome|[Ee]xample)[A-Z_])");
  // Libraries read such a variable by themselves.
  if (name.ends_with("_API_KEY")) return false;
  return name.size() >= kShortestSymbol && !made_up.is_in(name) && compound.is_in(name);
}

}  // namespace

void read_symbol(const Site& site, std::string_view span) {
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
  static const Pattern import(R"(\A\s*(?:import|from|use)\s)");
  static const Pattern any_name(R"(\b[A-Za-z_]\w*)");
  if (!import.is_in(code)) return;
  for (const Pattern::Match& name : any_name.find_all(code)) {
    if (is_distinct_name(name[0]) && !code.substr(0, offset_in(code, name[0])).ends_with(" as "))
      doubt(site.add(Mention::Kind::symbol, Mention::Form::argument, name[0], name[0]));
  }
}

}  // namespace rcg::mentions
