// What the terminal, the comment and the hook's note say, and in which order.

#include <fmt/format.h>

#include "e2e/workflow.hpp"

namespace rcg::e2e {
namespace {

std::size_t occurrences(const std::string& text, const std::string& part) {
  std::size_t count = 0;
  for (auto at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++count;
  return count;
}

MATCHER_P(HasInOrder, parts, "") {
  std::size_t at = 0;
  for (const std::string& part : parts) {
    at = arg.find(part, at);
    if (at == std::string::npos) {
      *result_listener << "lacks, in its turn: " << part;
      return false;
    }
  }
  return true;
}

using Parts = std::vector<std::string>;

class Agenda : public testing::Test {
 protected:
  Agenda() {
    repo.write("src/cart.py", "cart = []\n");
    repo.write("src/keep.py", "keep = 1\n");
    repo.write("AGENTS.md", "- Use pnpm, never npm.\n- Never use `panic!`.\n- The cart is in `src/cart.py`.\n");
    repo.commit();
  }

  std::string diff_as(const std::string& format, Parts more = {}) const {
    more.insert(more.begin(), {"diff", "HEAD~..HEAD", "--format", format});
    return run_rcg(repo, more).out;
  }

  void add_what_only_warns() const {
    repo.git({"mv", "src/cart.py", "src/basket.py"});
    repo.write(".cursorrules", "- If the config is corrupt, you may use `panic!`.\n");
    repo.write("web/AGENTS.md", "- Always use npm.\n");
  }

  GitRepo repo;
};

TEST_F(Agenda, EveryFormatHasOneOrder) {
  add_what_only_warns();
  repo.write("CLAUDE.md", std::string(kAlways) + kNever);
  repo.commit();
  const Parts order{"the lockfile", "src/basket.py", "config is corrupt", "Always use npm"};
  for (const char* format : {"text", "markdown", "github", "gitlab"}) {
    EXPECT_THAT(diff_as(format), HasInOrder(order)) << format;
    EXPECT_THAT(run_rcg(repo, {"check", "--format", format}).out, HasInOrder(order)) << format;
  }
  EXPECT_THAT(diff_as("text"),
              AllOf(testing::StartsWith("blocks: direct contradiction"), Not(HasSubstr("critical")),
                    HasInOrder(Parts{"check: `opposite_orders`", "\nworth a look: ", "\nhint: ", "rcg checks NAME"})));
  EXPECT_EQ(json::parse(diff_as("json"))["findings"]["introduced"][0]["severity"], "critical");
}

TEST_F(Agenda, TheHooksNoteHasThatOrderAndQuotesTheRules) {
  rcg_ok(repo, {"hook", "install"});
  add_what_only_warns();
  repo.git({"add", "--all"});
  const ProcessResult commit = try_commit(repo);
  EXPECT_EQ(commit.status, 0);
  EXPECT_THAT(commit.err, HasInOrder(Parts{"AGENTS.md:3", "worth a look: exception conflict", "config is corrupt",
                                           "hint: ", "never npm"}));
}

TEST_F(Agenda, ACommentOpensWithWhatToDoAndFoldsTheRest) {
  add_what_only_warns();
  repo.write("CLAUDE.md", "- Run `npm install` after pulling.\n");
  repo.commit();
  const std::string comment = diff_as("markdown", {"--links", "https://forge.invalid/o/r/blob"});
  const std::string link = "(https://forge.invalid/o/r/blob/" + repo.git({"rev-parse", "HEAD"});
  EXPECT_THAT(comment, testing::StartsWith("## Rule coherence: fail\n\nIntroduces 1 blocking finding"));
  EXPECT_THAT(comment.substr(0, comment.find("<details>")),
              AllOf(HasSubstr("“Use pnpm, never npm.”"), HasSubstr("“Run `npm install` after pulling.”"),
                    HasSubstr(link + "/AGENTS.md?plain=1#L1)"), HasSubstr(link + "/CLAUDE.md?plain=1#L1)"),
                    HasSubstr("\n- - The cart is in `src/cart.py`.\n+ - The cart is in `src/basket.py`.\n"),
                    Not(HasSubstr("mermaid")), Not(HasSubstr("Added")), Not(HasSubstr("Hint"))));
  EXPECT_THAT(comment, HasInOrder(Parts{"<details>", "Hint", "### Added", "```mermaid", "</details>"}));
}

TEST_F(Agenda, ALinkLeadsToTheFileWhateverItsNameAndOnlyToACommit) {
  repo.write("a (b)/x #1/AGENTS.md", std::string(kAlways) + kNever);
  repo.commit();
  EXPECT_THAT(
      run_rcg(repo, {"check", "a (b)", "--rev", "HEAD", "--format", "markdown"}).out,
      HasSubstr("](../blob/" + repo.git({"rev-parse", "HEAD"}) + "/a%20%28b%29/x%20%231/AGENTS.md?plain=1#L2)"));
  const Parts of_work_tree{"diff", "HEAD~", "--format", "markdown"};
  EXPECT_THAT(run_rcg(repo, of_work_tree).out, HasSubstr("](../blob/" + repo.git({"rev-parse", "HEAD"})));
  repo.write("a (b)/x #1/AGENTS.md", std::string(kHarmless) + kAlways + kNever);
  EXPECT_THAT(run_rcg(repo, of_work_tree).out, AllOf(HasSubstr("lockfile"), Not(HasSubstr("]("))));
}

TEST_F(Agenda, FindingsThatShareARuleAreOneItem) {
  repo.write("CLAUDE.md", "- Run `npm install` after pulling.\n- Install packages with yarn.\n");
  repo.commit();
  const std::vector<std::string> ids = each(json::parse(diff_as("json"))["findings"]["introduced"], "id");
  ASSERT_EQ(ids.size(), 3U);
  const std::string comment = diff_as("markdown");
  EXPECT_EQ(occurrences(comment, "**Blocks:**"), 1U);
  EXPECT_EQ(occurrences(comment, "“Use pnpm, never npm.”"), 1U);
  EXPECT_THAT(comment,
              AllOf(HasSubstr("CLAUDE.md:1"), HasSubstr("CLAUDE.md:2"), HasSubstr("3 findings among 3 rules")));
  for (const std::string& id : ids) EXPECT_THAT(comment, testing::ContainsRegex("`rcg accept [0-9a-f ]*" + id));
}

TEST_F(Agenda, LinesThatOneRemovedFolderMakesStaleAreOneItem) {
  std::string rules;
  for (int i = 0; i < 40; ++i) {
    repo.write(fmt::format("src/old/part{}.py", i), fmt::format("part = {}\n", i));
    rules += fmt::format("- Part {0} is in `src/old/part{0}.py`.\n", i);
  }
  repo.write("CLAUDE.md", rules);
  repo.write("GEMINI.md", rules);
  repo.commit();
  repo.git({"rm", "-rq", "src/old"});
  repo.commit();
  const std::string text = diff_as("text");
  EXPECT_EQ(occurrences(text, "worth a look"), 1U);
  EXPECT_THAT(text, AllOf(HasSubstr("in 80 places"), HasSubstr("also at GEMINI.md:1\n"), HasSubstr("35 in CLAUDE.md"),
                          HasSubstr("80 stale statements")));
  EXPECT_LT(occurrences(text, "\n"), 24U);
  EXPECT_LT(diff_as("markdown").size(), 2'000U);
  EXPECT_EQ(occurrences(diff_as("text", {"--all"}), "GEMINI.md:"), 40U);
}

TEST_F(Agenda, TheEndOfALongReportSaysWhereToStart) {
  repo.write("CLAUDE.md", "- Run `npm install` after pulling.\n");
  repo.commit();
  EXPECT_THAT(diff_as("text"), Not(HasSubstr("Start with")));
  std::string rules = std::string(kAlways) + kNever;
  for (int i = 0; i < 16; ++i) rules += fmt::format("- Always review `part{}`.\n", i);
  repo.write("GEMINI.md", rules);
  repo.commit();
  EXPECT_THAT(diff_as("text"),
              HasSubstr("Start with\n  blocks: direct contradiction\n    GEMINI.md:2, GEMINI.md:1\n\nfail: "));
}

}  // namespace
}  // namespace rcg::e2e
