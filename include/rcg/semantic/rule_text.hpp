#pragma once

#include <set>
#include <string>

#include "rcg/model/snapshot.hpp"
#include "rcg/providers/models.hpp"

namespace rcg::semantic {

providers::RuleText rule_text_of(const Statement& rule);

// The ids of the rules that differ between the two in text, context, file, scope or rank.
std::set<std::string> changed_rules(const Corpus& base, const Corpus& head);

}  // namespace rcg::semantic
