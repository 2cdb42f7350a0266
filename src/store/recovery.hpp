#pragma once

#include <sys/types.h>

#include <filesystem>
#include <memory>
#include <string>

#include "store/database.hpp"

namespace rcg::store {

bool means_corruption(const std::exception& error);

// Opens the store, though never while another process replaces it. `inode` tells which file that was, even on failure.
std::unique_ptr<Database> open_store(const std::filesystem::path& file, ino_t& inode);

// Sets the corrupt store aside, for one that has the models' replies that can still be read, and says what it did.
// It leaves alone a file that is no longer `inode`, and throws, with the old store in place, if there is no room.
std::string replace_store(const std::filesystem::path& file, ino_t inode);

}  // namespace rcg::store
