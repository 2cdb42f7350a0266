#include "commands/editing/decision_record.hpp"

#include <gtest/gtest.h>

namespace rcg::commands {
namespace {

TEST(Record, IsMarkedAsAppliedOutsideItsCodeBlocks) {
  for (const std::string text :
       {"## Rule A\n```\nStatus: show it in the footer\n```\n", "## Rule A\n```\nLeft open\n"}) {
    const Record record = read_record("CDR-001.md", 1, text);
    const Record marked = read_record(record.file, 1, marked_as_applied(record));
    EXPECT_FALSE(marked.is_open()) << text;
    EXPECT_EQ(marked.rules, record.rules) << text;
  }
}

}  // namespace
}  // namespace rcg::commands
