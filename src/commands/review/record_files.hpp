#pragma once

#include <optional>
#include <string>
#include <vector>

#include "commands/review/reading_room.hpp"

namespace rcg::commands {

// Throws Error if there is nowhere to put records, so that nobody reads in vain.
void require_place_for_records(const engine::Workspace& workspace);

// How a record names its reader: as `given`, or else as `usual`.
std::string signature_of(const std::optional<std::string>& given, const std::string& usual);

// Returns their paths.
std::vector<std::string> write_review_records(const engine::Workspace& workspace, const Records& records);

// `path` is that of a record that was read from the work tree.
void remove_review_record(const engine::Workspace& workspace, const std::string& path);

}  // namespace rcg::commands
