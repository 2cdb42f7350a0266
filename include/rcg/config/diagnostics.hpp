#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "rcg/config/config.hpp"
#include "rcg/config/input.hpp"

// The `diagnostics` key, which turns a code off or on, or changes its level.
namespace rcg::config {

// Throws InputError.
void read_diagnostic_levels(const Value& member, Config& config);

// Whether a code, or "code.kind", can be lowered or turned off.
bool is_adjustable(std::string_view name);

// Whether it is worth looking for at all. One `kind` of a code may have a setting of its own: "stale_fact.symbol".
bool is_reported(const Config& config, std::string_view code, std::string_view kind = {});

// Whether it says that a file's rules were not read, or not as they are meant.
bool leaves_file_unread(const Diagnostic& diagnostic);

// Drops those that are off, and gives the others their configured level.
void apply_diagnostic_levels(const Config& config, std::vector<Diagnostic>& diagnostics);

}  // namespace rcg::config
