#include "rcg/vocabulary/word_lists.hpp"

#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>
#include <iterator>
#include <set>
#include <string>

#include "rcg/vocabulary/tables.hpp"

namespace rcg::vocabulary {
namespace {

std::set<std::string> lists_named_in_sources() {
  std::set<std::string> names;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(RCG_SOURCE_DIR "/src")) {
    if (!entry.is_regular_file()) continue;
    std::ifstream file(entry.path());
    const std::string source(std::istreambuf_iterator<char>(file), {});
    constexpr std::string_view call = "vocabulary::is_listed(";
    for (auto at = source.find(call); at != std::string::npos; at = source.find(call, at + 1)) {
      const auto start = source.find('"', at) + 1;
      names.insert(source.substr(start, source.find('"', start) - start));
    }
  }
  return names;
}

// A misspelt name would otherwise fail only on the rare sentence that reaches it.
TEST(WordLists, AreThoseThatTheCodeAsksFor) {
  std::vector<std::string> rows;
  for (const Section& section : table("word_lists").sections) {
    for (const Row& row : section.rows) rows.emplace_back(row.key);
  }
  EXPECT_THAT(rows, testing::UnorderedElementsAreArray(lists_named_in_sources()));
}

TEST(WordLists, MatchWholeItems) {
  EXPECT_TRUE(is_listed("as of", "before a version in passing"));
  EXPECT_FALSE(is_listed("of", "before a version in passing"));
  EXPECT_THROW(is_listed("of", "no such list"), std::logic_error);
}

}  // namespace
}  // namespace rcg::vocabulary
