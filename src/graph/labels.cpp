#include "graph/labels.hpp"

#include "rcg/support/text.hpp"

namespace rcg::graph {
namespace {

// "Bank account", "bank_accounts" and "BankAccount" are one term of a glossary.
std::string loose_key(std::string_view spelling) {
  std::string key = fold_case(spelling);
  std::erase_if(key, [](char c) { return is_space(c) || c == '_' || c == '-'; });
  return key;
}

}  // namespace

Labels::Labels(const Glossary& glossary) {
  // Labels first, so that no alias takes another term's own name.
  for (const Glossary::Term& term : glossary.terms) glossary_.try_emplace(loose_key(term.label), term.label);
  for (const Glossary::Term& term : glossary.terms) {
    for (const std::string& alias : term.aliases) glossary_.try_emplace(loose_key(alias), term.label);
  }
}

const std::string* Labels::in_glossary(std::string_view spelling) const {
  if (glossary_.empty()) return nullptr;
  const std::string key = loose_key(spelling);
  using Ending = std::pair<std::string_view, std::string_view>;
  for (const auto& [plural, singular] : {Ending{"", ""}, Ending{"s", ""}, Ending{"es", ""}, Ending{"ies", "y"}}) {
    if (!key.ends_with(plural)) continue;
    const auto found = glossary_.find(key.substr(0, key.size() - plural.size()).append(singular));
    if (found != glossary_.end()) return &found->second;
  }
  return nullptr;
}

const std::string& Labels::of(std::string_view spelling) {
  if (const std::string* label = in_glossary(spelling)) return *label;
  const std::string written = single_spaced(spelling);
  return met_.try_emplace(fold_case(written), written).first->second;
}

}  // namespace rcg::graph
