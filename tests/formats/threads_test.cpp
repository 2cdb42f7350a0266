#include <gtest/gtest.h>

#include <string>
#include <thread>
#include <vector>

#include "formats/outline_of.hpp"

namespace rcg::formats {
namespace {

// Each number gives another text, so that a match which another thread has overwritten shows.
std::string rules_numbered(int number) {
  const std::string n = std::to_string(number);
  std::string text = "---\nglobs: [\"src" + n + "/**\"]\n---\n# In `pkg" + n + "/`\n\n";
  for (int row = 0; row < 10; ++row) {
    const int padding = number % 7 + row;
    text.append(static_cast<std::size_t>(padding), 'x');
    text.append(" uses Node ").append(n).append(".1 and Jest. Follow [it](docs/style").append(n).append(".md).\n\n");
    text.append("| Run | Calls |\n|---|---|\n| `npm run build").append(n).append("` | `loadAll()` |\n\n");
  }
  return text;
}

using Reading = std::pair<Header, std::vector<std::string>>;

Reading reading_of(int number) {
  const std::string text = rules_numbered(number);
  return {parse("markdown", text).header, outline_of(text)};
}

// The threads go first, so that they also race to build the tables and to compile the patterns.
TEST(Parse, GivesTheSameOnSeveralThreadsAtOnce) {
  constexpr int threads = 4;
  constexpr int files = 60;
  std::vector<Reading> readings(files);
  std::vector<std::thread> running;
  running.reserve(threads);
  for (int first = 0; first < threads; ++first) {
    running.emplace_back([&, first] {
      for (int file = first; file < files; file += threads) readings[file] = reading_of(file);
    });
  }
  for (std::thread& thread : running) thread.join();
  EXPECT_GE(readings.back().first.mentions.size(), 50U);
  for (int file = 0; file < files; ++file) EXPECT_TRUE(readings[file] == reading_of(file)) << file;
}

}  // namespace
}  // namespace rcg::formats
