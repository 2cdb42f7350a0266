#pragma once

#include <map>
#include <string>
#include <string_view>

#include "rcg/providers/reply_cache.hpp"

namespace rcg::providers {

// What `rcg cache export` and `rcg eval --save` write. Users keep these files: docs/reference/stored-formats.md has the
// format.
struct ReplyFile {
  std::map<std::string, std::string> run;  // the options of a saved evaluation
  KeyedReplies replies;
};

std::string write_reply_file(const ReplyFile& file);

// By its first line alone.
bool is_reply_file(std::string_view text);

// Throws config::InputError.
ReplyFile read_reply_file(std::string_view text);

}  // namespace rcg::providers
