#include "lsp/client.hpp"

namespace rcg::e2e {
namespace {

TEST(LspActions, CorrectAStaleStatementAsFixDoes) {
  const GitRepo repo;
  const std::string rules = "- Café first. Read `docs/setup.md` to begin.\r\n- To lint, run `npm run lint`.\r\n";
  repo.write("AGENTS.md", rules);
  repo.write("docs/setup.md", "Set up\n");
  repo.write("src/main.js", "main()\n");
  repo.write("package.json", R"({"scripts": {"lint": "eslint ."}})");
  repo.commit();
  repo.git({"mv", "docs/setup.md", "docs/start.md"});
  repo.write("package.json", R"({"scripts": {"lint:all": "eslint ."}})");
  repo.commit();

  Client client(repo.path(), counting_bytes());
  const std::string unsaved = "# Rules\r\n" + rules;
  client.open("AGENTS.md", unsaved);
  ASSERT_EQ(client.shown("AGENTS.md").size(), 2U);
  EXPECT_EQ(client.shown("AGENTS.md")[0]["range"], range(1, 15, 1, 45));
  EXPECT_THAT(client.actions("AGENTS.md", 0), IsEmpty());
  const json offered = client.actions("AGENTS.md", 1);
  ASSERT_THAT(each(offered, "title"), ElementsAre(HasSubstr("docs/start.md"), "Make every correction in this file"));
  const json on_save = client.actions("AGENTS.md", 0, {{"only", json::array({"source.fixAll"})}});
  ASSERT_THAT(each(on_save, "kind"), ElementsAre("source.fixAll.rcg"));
  EXPECT_EQ(on_save[0]["edit"], offered[1]["edit"]);

  client.apply(offered[0], "AGENTS.md");
  EXPECT_EQ(client.shown("AGENTS.md").size(), 1U);
  client.type("AGENTS.md", unsaved);
  client.apply(offered[1], "AGENTS.md");
  EXPECT_THAT(client.codes("AGENTS.md"), IsEmpty());
  repo.write("AGENTS.md", unsaved);
  run_rcg(repo, {"fix"});
  EXPECT_EQ(client.texts["AGENTS.md"], repo.read("AGENTS.md"));
}

struct Clash {
  const char* name;
  const char* file;
  const char* text;
  int line;
  const char* rival = kAlways;
};

class LspAccept : public testing::TestWithParam<Clash> {};

TEST_P(LspAccept, ReallyAccepts) {
  const auto& [name, file, text, line, rival] = GetParam();
  const Shop repo;
  repo.write("AGENTS.md", rival);
  Client client(repo.path(), counting_bytes());
  client.open(file, text);
  const json offered = client.actions(file, line);
  ASSERT_THAT(each(offered, "title"), ElementsAre(HasSubstr("Accept the conflict with AGENTS.md:1")));
  client.apply(offered[0], file);
  EXPECT_THAT(client.codes("AGENTS.md"), IsEmpty());
  ASSERT_THAT(client.codes(file), ElementsAre("reason_missing")) << client.texts[file];

  std::string explained = client.texts[file];
  const std::string_view placeholder = "TODO: say why both rules stand";
  client.type(file, explained.replace(explained.find(placeholder), placeholder.size(), "Libraries do not pin"));
  EXPECT_THAT(client.codes(file), IsEmpty());
  EXPECT_THAT(
      client.hover(file, client.texts[file].find("rcg:accept") < client.texts[file].find("ever ") ? line + 1 : line, 5),
      HasSubstr("Reason: Libraries do not pin"));
  repo.write(file, explained);
  const json report = json_of(repo, {"check"});
  EXPECT_THAT(report.at("findings"), IsEmpty());
  EXPECT_EQ(report.at("accepted").size(), 1U);
}

INSTANTIATE_TEST_SUITE_P(
    Forms, LspAccept,
    testing::Values(Clash{"item", "CLAUDE.md", "1. Be brief.\n2. Never commit the lockfile.\n3. Be kind.", 1},
                    Clash{"wrapped", "CLAUDE.md", "> Never commit\r\n> the lockfile. Be kind.\r\n", 0},
                    Clash{"row", "CLAUDE.md", "| Rule |\n|---|\n| Never commit the lockfile. |\n", 2},
                    Clash{"yaml", "rules.yaml", "rules:\n  - id: lock\n    text: Never commit the lockfile.\n", 2},
                    Clash{"markup", "CLAUDE.md", "- Never run `git push --force`.\n", 0,
                          "- Always run `git push --force`.\n"}),
    [](const auto& tested) { return tested.param.name; });

TEST(LspActions, AcceptOnTheOtherSideWhereAFileHoldsNoComment) {
  const GitRepo repo;
  const std::string permissions = ".claude/settings.json";
  Client client(repo.path(), counting_bytes());
  client.open("CLAUDE.md", "- Always run `npm test` before you commit.\n");
  client.open(permissions, R"x({"permissions": {"deny": ["Bash(npm test)"]}})x");
  const json offered = client.actions(permissions, 0);
  ASSERT_THAT(each(offered, "title"), ElementsAre("Accept the conflict with CLAUDE.md:1, by a comment there"));
  client.apply(offered[0], "CLAUDE.md");
  EXPECT_THAT(client.codes(permissions), IsEmpty());
}

}  // namespace
}  // namespace rcg::e2e
