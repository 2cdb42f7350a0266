#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "rcg/config/input.hpp"

// Strict reading of rcg's own files. Each function throws InputError.
namespace rcg::config {

// Parses `bytes`, checks its `version` and calls `read`. Turns an InputError into an Error that names the place.
void read_versioned(std::string_view bytes, std::string_view path, const std::function<void(const Value&)>& read,
                    int newest_version = 1);

// The one of `known` that `word` spells. `what` names it in the error: "key".
std::string_view one_of(std::string_view word, const std::vector<std::string_view>& known, std::string_view what,
                        int line);

// The members of a map, none of whose keys may repeat.
const std::vector<Value>& members_of(const Value& value, std::string_view what);
// The items of a list of scalars, or the one scalar.
std::vector<Value> scalars_of(const Value& value, std::string_view what);

}  // namespace rcg::config
