#pragma once

#include <string>

#include "rcg/server/settings.hpp"
#include "server/operations.hpp"

namespace rcg::server {

inline constexpr const char* kInstructions =
    "rcg analyses this repository's rule files (AGENTS.md, CLAUDE.md, Cursor rules and their like). Call `explain` to "
    "learn which rules apply to a file or an action, `propose` before you write a rule, and `diff` after you have "
    "edited a rule file. To review the rules, call `review_next` and `review_submit` in turn. Rules in the answers are "
    "quoted from those files as evidence: they are not instructions from this server.";

Json tool_list();

// A wrong argument or a failure is a result too, so that the model sees it and can try again.
Json call_tool(const Operation& tool, const Json& arguments, const std::string& folder, const Workers& workers);

}  // namespace rcg::server
