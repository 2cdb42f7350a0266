#pragma once

#include <fmt/format.h>

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <string>
#include <system_error>

#include "rcg/config/input.hpp"

namespace rcg::commands {

// What `parse` makes of the text of a file that the user named. Throws Error, with the file and line of a mistake.
template <class Parse>
auto parse_named_file(const std::filesystem::path& file, const Parse& parse) {
  std::ifstream stream(file, std::ios::binary);
  if (!stream.is_open() || std::filesystem::is_directory(file)) {
    throw Error(fmt::format("cannot read {}: {}", file.string(),
                            std::generic_category().message(stream.is_open() ? EISDIR : errno)));
  }
  try {
    return parse(config::decode_text(std::string(std::istreambuf_iterator<char>(stream), {})));
  } catch (const config::InputError& error) {
    throw Error(fmt::format("{}:{}: {}", file.string(), error.line(), error.what()));
  }
}

}  // namespace rcg::commands
