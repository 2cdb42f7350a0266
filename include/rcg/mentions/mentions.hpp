#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "rcg/model/mention.hpp"
#include "rcg/model/passage.hpp"

// Reads what a rule file names. It sees neither the file's path nor the project, so its result is kept per blob.
namespace rcg::mentions {

inline constexpr std::size_t kShortestSymbol = 6;

std::vector<Mention> find_mentions(const std::vector<Passage>& passages);

// Whether its extension is that of a kind of file that projects hold.
bool has_known_extension(std::string_view path);
bool is_source_code(std::string_view path);
// Whether a build, a tool or each user makes something on its way.
bool is_made_locally(std::string_view path);
// Whether a project that has a file of this name commits it, as it does its `.editorconfig`.
bool is_conventional_file(std::string_view path);
// Whether its path says that it is no longer in use.
bool is_retired(std::string_view path);
// Whether its path says that it tells of the past or of a plan, as a changelog does.
bool is_record(std::string_view path);
bool is_third_party(std::string_view path);
// Whether it is below a folder of fixtures, examples or other people's code.
bool is_sample(std::string_view path);

// A tool of data/tools.txt.
struct Tool {
  std::string name;
  std::string_view job;  // tools with one job are rivals
  std::vector<std::string_view> packages;
  std::vector<std::string_view> files;
};

// One that does two jobs is listed twice.
const std::vector<Tool>& known_tools();
// The name of each tool that `text` spells in any way, and the spelling, which points into `text`.
std::vector<std::pair<std::string, std::string_view>> tools_in(std::string_view text);

}  // namespace rcg::mentions
