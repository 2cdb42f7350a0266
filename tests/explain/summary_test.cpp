#include "e2e/workflow.hpp"

namespace rcg::e2e {
namespace {

// More of everything than a summary has room for.
void write_crowded_project(const TempFolder& folder) {
  folder.write("src/kept.ts", "");
  std::string ours = "- Use npm.\n";
  std::string theirs;
  for (const std::string thing : {"lockfile", "changelog", "build output", "coverage report", "source maps"}) {
    ours += "- Always commit the " + thing + ".\n";
    theirs += "- Never commit the " + thing + ".\n";
  }
  for (int i = 0; i < 200; ++i) ours += "- Always follow the pattern in `src/gone" + std::to_string(i) + ".ts`.\n";
  folder.write("AGENTS.md", ours);
  folder.write("CLAUDE.md", theirs);
  folder.write("web/AGENTS.md", "- Use pnpm.\n");
  for (int i = 0; i < 20; ++i) folder.write(".claude/rules/" + std::to_string(i) + ".md", kHarmless);
}

TEST(ExplainSummary, FitsAScreenAndTheRulesFollowOnRequest) {
  const GitRepo git;
  write_crowded_project(git);
  const std::string text = rcg_ok(git, {"explain", "--target", "web/a.ts"});
  EXPECT_LE(std::ranges::count(text, '\n'), 50) << text;
  EXPECT_THAT(text,
              testing::ContainsRegex("^[0-9]+ rules for web/a.ts: 5 unresolved conflicts, 1 overridden, 200 stale"));
  EXPECT_THAT(text,
              AllOf(HasSubstr(" tokens "), HasSubstr("the first wins: its file is deeper"), HasSubstr("Never commit"),
                    HasSubstr("`src/gone0.ts` does not exist"), Not(HasSubstr("docstrings"))));
  const std::string all = rcg_ok(git, {"explain", "--target", "web/a.ts", "--all"});
  EXPECT_THAT(all, testing::StartsWith(text.substr(0, text.find('\n'))));
  EXPECT_THAT(all.substr(all.find("Rules, by rank")), AllOf(HasSubstr("docstrings"), HasSubstr("gone199")));
  EXPECT_THAT(rcg_ok(git, {"explain", "write docstrings"}), HasSubstr("docstrings for public functions"));
}

TEST(ExplainSummary, IsWhatAnAgentGetsAndWithinItsLimit) {
  const GitRepo git;
  write_crowded_project(git);
  const auto answer = [&](const json& arguments) {
    const json opening{
        {"jsonrpc", "2.0"}, {"id", 0}, {"method", "initialize"}, {"params", {{"protocolVersion", "2025-06-18"}}}};
    const json call{{"jsonrpc", "2.0"},
                    {"id", 1},
                    {"method", "tools/call"},
                    {"params", {{"name", "explain"}, {"arguments", arguments}}}};
    const std::string out = harness::run({RCG_BINARY, "mcp"}, git.path(), {}, opening.dump() + '\n' + call.dump()).out;
    return json::parse(out.substr(out.find('\n')))["result"]["content"][0]["text"].get<std::string>();
  };
  EXPECT_EQ(answer(json::object()), rcg_ok(git, {"explain"}));
  EXPECT_LT(answer({{"task", "follow the pattern and commit"}}).size(), 10'000);
  EXPECT_THAT(answer({{"all", true}}), HasSubstr("docstrings"));
}

TEST(ExplainSummary, OnlyWhatIsLoadedIsStale) {
  const GitRepo git;
  git.write("src/kept.ts", "");
  git.write("web/AGENTS.md", "- Always follow the pattern in `src/gone.ts`.\n");
  EXPECT_THAT(each(json_of(git, {"explain", "--target", "web/a.ts"})["stale"], "code"), ElementsAre("missing_path"));
  EXPECT_THAT(json_of(git, {"explain", "--target", "a.ts"})["stale"], IsEmpty());
}

}  // namespace
}  // namespace rcg::e2e
