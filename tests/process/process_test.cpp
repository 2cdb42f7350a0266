#include "rcg/process/process.hpp"

#include <gtest/gtest.h>

#include "rcg/process/background.hpp"

namespace rcg {
namespace {

TEST(Process, PassesFolderEnvironmentAndStatus) {
  const ProcessResult result =
      run_process({{"sh", "-c", R"(echo "$PWD $ADDED ${HOME-gone} $0"; echo bad >&2; exit 3)", "$(text)"},
                   "/",
                   {{"ADDED", "yes"}, {"HOME", std::nullopt}}});
  EXPECT_EQ(result.out, "/ yes gone $(text)\n");
  EXPECT_EQ(result.err, "bad\n");
  EXPECT_EQ(result.status, 3);
}

TEST(Process, LargeInputNeitherDeadlocksNorRaisesSigpipe) {
  const std::string input(3000000, 'x');
  EXPECT_TRUE(run_process({{"cat"}}, input).out == input);
  EXPECT_EQ(run_process({{"true"}}, input).status, 0);
}

TEST(Process, Converses) {
  Process process({{"head", "-c", "8"}});
  process.write("one\ntwo\n");
  EXPECT_EQ(process.read_line(), "one");
  EXPECT_EQ(process.read(2), "tw");
  EXPECT_EQ(process.read(5), std::nullopt);
  EXPECT_EQ(process.finish().out, "o\n");
}

TEST(Process, TakesSignalsThoughItsStarterDoesNot) {
  const auto terminated = [] { return run_process({{"bash", "-c", "kill -TERM $$"}}).status; };
  EXPECT_EQ(in_background(terminated).get(), 128 + SIGTERM);
}

TEST(Process, ReportsAMissingProgram) { EXPECT_THROW(run_process({{"rcg-no-such-program"}}), ProgramNotFound); }

}  // namespace
}  // namespace rcg
