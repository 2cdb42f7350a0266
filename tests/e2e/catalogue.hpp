#pragma once

#include <fmt/format.h>

#include <filesystem>
#include <string>
#include <vector>

#include "e2e/workflow.hpp"

namespace rcg::e2e {

inline void copy_catalogue(const TempFolder& folder) {
  std::filesystem::copy(RCG_SOURCE_DIR "/examples/compliance_catalog", folder.path(),
                        std::filesystem::copy_options::recursive);
}

inline void replace_in(const TempFolder& folder, const std::string& file, const std::string& from,
                       const std::string& to) {
  std::string text = folder.read(file);
  ASSERT_THAT(text, HasSubstr(from));
  folder.write(file, text.replace(text.find(from), from.size(), to));
}

// A catalogue entry that clashes with no other. `more` is further fields, in YAML's flow style.
inline std::string entry(const std::string& id, const std::string& more = "") {
  return fmt::format("- {{id: '{}', text: Check the papers., {}}}\n", id, more);
}

inline std::vector<std::string> names(const json& rules) { return each(rules, "name"); }

// The escape that clears a terminal, and the character that reverses text.
inline constexpr const char* kControlsInJson = R"(\u001b[2J \u202e)";

inline auto spells_out_controls() {
  return AllOf(HasSubstr("<U+001B>[2J"), Not(HasSubstr("\x1b")), Not(HasSubstr("\xE2\x80\xAE")));
}

}  // namespace rcg::e2e
