#include "graph/names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "rcg/graph/graph.hpp"
#include "rcg/support/text.hpp"

namespace rcg::graph {
namespace {

Diagnostic dangling(const Statement& rule, const std::string& name, const Names& names) {
  const auto alike = std::ranges::find_if(
      names.all(), [&](const auto& known) { return ascii_lower(known.first) == ascii_lower(name); });
  return {rule.place, "unknown_dependency", Level::warning,
          fmt::format("depends on \"{}\", which is no rule's id{}", name,
                      alike == names.all().end() ? "" : fmt::format("; did you mean \"{}\"?", alike->first))};
}

}  // namespace

Names::Names(const Corpus& corpus) : corpus_(corpus) {
  for (const std::size_t rule : corpus.rules()) {
    if (const std::string& name = corpus.statements[rule].declared->name; !name.empty()) rules_[name].push_back(rule);
  }
}

std::vector<std::size_t> Names::resolve(std::string_view name, std::string_view file) const {
  const auto named = rules_.find(name);
  if (named == rules_.end()) return {};
  std::vector<std::size_t> nearby;
  std::ranges::copy_if(named->second, std::back_inserter(nearby),
                       [&](std::size_t rule) { return corpus_.statements[rule].place.file == file; });
  return nearby.empty() ? named->second : nearby;
}

std::vector<Diagnostic> check_names(const Corpus& corpus) {
  const Names names(corpus);
  std::vector<Diagnostic> diagnostics;
  for (const Statement& rule : corpus.statements) {
    if (!rule.is_rule) continue;
    for (const std::string& name : rule.declared->depends_on) {
      if (!names.all().contains(name)) diagnostics.push_back(dangling(rule, name, names));
    }
  }
  // The reader of a list reports an id that one file repeats.
  for (const auto& [name, rules] : names.all()) {
    const Statement& first = corpus.statements[rules.front()];
    for (std::size_t i = 1; i < rules.size(); ++i) {
      const Statement& rule = corpus.statements[rules[i]];
      if (rule.place.file == corpus.statements[rules[i - 1]].place.file || rule.id == first.id) continue;
      diagnostics.push_back({rule.place, "duplicate_id", Level::warning,
                             fmt::format("another rule has the id \"{}\", in {}", name, first.place.file)});
    }
  }
  return diagnostics;
}

}  // namespace rcg::graph
