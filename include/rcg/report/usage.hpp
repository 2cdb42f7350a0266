#pragma once

#include <map>
#include <string>
#include <string_view>

#include "rcg/providers/session.hpp"

namespace rcg::report {

// What a served model was asked in this run.
std::string usage_line(const std::string& model, const providers::Usage& usage);

// What a dry run would have asked, by model.
std::string render_plan(const std::map<std::string, providers::Usage>& usage, std::size_t max_calls, bool as_json);

// How many there are of each model. `done` is what happened to them: "imported".
std::string render_replies(const providers::KeyedReplies& replies, std::string_view done, bool as_json);

}  // namespace rcg::report
