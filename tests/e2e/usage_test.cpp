#include "e2e/workflow.hpp"

namespace rcg::e2e {
namespace {

TEST(Usage, AMistypedCommandIsCalledOne) {
  const TempFolder folder;
  EXPECT_THAT(rcg_error(folder, {"chek", "."}), HasSubstr("unknown command 'chek'"));
  EXPECT_THAT(rcg_error(folder, {"--verbose"}), Not(HasSubstr("unknown command")));
}

TEST(Usage, BlamingAFileAsksForTheLine) {
  const GitRepo git;
  commit_file(git, "AGENTS.md", kAlways);
  EXPECT_THAT(rcg_error(git, {"blame", "AGENTS.md"}), HasSubstr("FILE:LINE"));
}

}  // namespace
}  // namespace rcg::e2e
