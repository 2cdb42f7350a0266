#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "rcg/model/snapshot.hpp"

namespace rcg::commands {

// The bytes of `file` with `wording` in place of `rule`, or without the rule if `wording` is empty. All else stays as
// it is. Nothing if the rule is written in a way that rcg cannot safely change.
std::optional<std::string> with_rule_replaced(const RuleFile& file, const std::string& bytes, const Statement& rule,
                                              std::string_view wording);

}  // namespace rcg::commands
