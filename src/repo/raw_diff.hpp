#pragma once

#include <string_view>
#include <vector>

#include "rcg/repo/change_log.hpp"
#include "rcg/support/text.hpp"

namespace rcg {

// `header` is ":MODE MODE ID ID STATUS", as `git diff-tree --raw -z` and its like print it before a path.
inline ChangedFile changed_file_of(std::string_view header, std::string_view path) {
  const std::vector<std::string_view> fields = split_words(header);
  const auto blob = [&](std::size_t at) {
    return at < fields.size() && fields[at].find_first_not_of('0') != std::string_view::npos ? fields[at] : "";
  };
  return {std::string(path), std::string(blob(2)), std::string(blob(3))};
}

}  // namespace rcg
