#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

#include "rcg/engine/workspace.hpp"
#include "rcg/providers/reply_file.hpp"

// The models' replies in the store.
namespace rcg::commands {

// Those of the models named, each as PROVIDER[:MODEL], or all if none is. Throws Error for a name that has none.
providers::KeyedReplies cached_replies(engine::Workspace& workspace, const std::vector<std::string>& names);

// Takes out those that may quote text that git does not track, and counts them.
std::size_t withhold_personal(providers::KeyedReplies& replies);

// These two return the replies that they added or removed.
providers::KeyedReplies import_replies(engine::Workspace& workspace, const std::vector<std::string>& files);
providers::KeyedReplies clear_replies(engine::Workspace& workspace, const std::vector<std::string>& names);

providers::ReplyFile load_replies(const std::filesystem::path& file);
// Throws Error if the file holds anything but replies.
void require_room_for_replies(const std::filesystem::path& file);
void save_replies(const std::filesystem::path& file, const providers::ReplyFile& replies);

}  // namespace rcg::commands
