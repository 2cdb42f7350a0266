#include <sstream>

#include "e2e/workflow.hpp"

namespace rcg::e2e {
namespace {

TEST(Usage, AMistypedCommandIsCalledOne) {
  const TempFolder folder;
  EXPECT_THAT(rcg_error(folder, {"chek", "."}), HasSubstr("unknown command 'chek'"));
  EXPECT_THAT(rcg_error(folder, {"--verbose"}), Not(HasSubstr("unknown command")));
}

TEST(Usage, EveryCommandOfTheHelpHasExamplesAndIsInTheManual) {
  const TempFolder folder;
  const std::string help = rcg_ok(folder, {"--help"});
  const std::string manual = rcg_ok(folder, {"manual"});
  std::istringstream lines(help.substr(0, help.find("Options:")));
  int commands = 0;
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with("  ")) continue;
    const std::string name = line.substr(2, line.find(' ', 2) - 2);
    const std::string usage = rcg_ok(folder, {name, "--help"});
    EXPECT_THAT(usage, HasSubstr("Usage: rcg " + name));
    EXPECT_THAT(usage.substr(std::min(usage.find("Examples:\n"), usage.size())), HasSubstr("rcg " + name));
    EXPECT_THAT(manual, HasSubstr(".SS \"rcg " + name));
    ++commands;
  }
  EXPECT_GE(commands, 30);
}

TEST(Usage, AFolderMayBeNamedLikeACommand) {
  const TempFolder folder;
  folder.write("log/diff/AGENTS.md", kAlways);
  EXPECT_THAT(rcg_ok(folder, {"-C", "log", "rules", "diff"}), HasSubstr("lockfile"));
  EXPECT_EQ(rcg_ok(folder, {"-C", "log", "--help"}), rcg_ok(folder, {"--help"}));
}

TEST(Usage, BlamingAFileAsksForTheLine) {
  const GitRepo git;
  commit_file(git, "AGENTS.md", kAlways);
  EXPECT_THAT(rcg_error(git, {"blame", "AGENTS.md"}), HasSubstr("FILE:LINE"));
}

}  // namespace
}  // namespace rcg::e2e
