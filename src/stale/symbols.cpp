#include <fmt/format.h>

#include <set>

#include "rcg/facts/symbols.hpp"
#include "stale/inquiry.hpp"

namespace rcg::stale {
namespace {

bool is_live_symbol(const Source& source, const Mention& mention) {
  return mention.kind == Mention::Kind::symbol && mention.stance < Mention::Stance::loose && !source.is_generic;
}

}  // namespace

void check_symbols(Inquiry& inquiry) {
  if (!inquiry.wants("stale_fact", "symbol")) return;
  std::vector<facts::SymbolQuery> queries;
  for (const Source& source : inquiry.sources) {
    std::set<std::string_view> names;
    for (const Mention& mention : source.file.mentions) {
      if (is_live_symbol(source, mention) && names.insert(mention.name).second)
        queries.push_back({mention.name, source.path});
    }
  }
  if (queries.empty()) return;
  const std::map<std::string, Loss> losses = inquiry.project.losses_of(queries);
  for (const Source& source : inquiry.sources) {
    for (const Mention& mention : source.file.mentions) {
      const auto lost = is_live_symbol(source, mention) ? losses.find(mention.name) : losses.end();
      if (lost == losses.end()) continue;
      const Loss& loss = lost->second;
      // Its file may live on in a submodule, or be generated now.
      if (!inquiry.tree().has(loss.path) && !inquiry.tree().surely_lacks(loss.path)) continue;
      // A short name that was written down later may be anyone's.
      constexpr std::size_t kUnmistakable = 12;
      const bool is_meant = inquiry.was_said_before(source, mention, loss) ||
                            (source.counts_on(mention) && mention.name.size() >= kUnmistakable);
      // It may be that of a sample in the rule file itself.
      if (!is_meant || !facts::NameScanner({mention.name}).defined_in(inquiry.text_of(source)).empty()) continue;
      inquiry.report(source, {.line = mention.line,
                              .kind = "symbol",
                              .message = fmt::format("the code has no `{}` any more: {} took it out of {}",
                                                     mention.name, inquiry.author_of(loss.when), loss.path),
                              .evidence = {inquiry.tree().has(loss.path) ? loss.path : ""},
                              .rests_on_past = true});
    }
  }
}

}  // namespace rcg::stale
