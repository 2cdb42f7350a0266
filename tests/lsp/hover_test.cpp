#include "lsp/client.hpp"

namespace rcg::e2e {
namespace {

TEST(LspHover, TellsWhoLoadsARuleWhatOverridesItAndWhatIsRelated) {
  const Shop repo;
  repo.write("web/AGENTS.md", kNever);
  repo.write("CLAUDE.md", "- Write changelog entries for the billing gateway in German.\n");
  Client client(repo.path());
  client.open("AGENTS.md", std::string(kAlways) + "- Keep changelog entries for the billing gateway short.\n\n");
  client.open("web/AGENTS.md", kNever);
  EXPECT_THAT(client.hover("AGENTS.md", 0, 0),
              AllOf(HasSubstr(": always loaded"), HasSubstr("Codex"),
                    HasSubstr("**Overridden by**\n- `web/AGENTS.md:1` “Never commit")));
  EXPECT_THAT(client.hover("web/AGENTS.md", 0, 5),
              AllOf(HasSubstr(": loaded for `web/**`"), HasSubstr("**Overrides**\n- `AGENTS.md:1`")));
  EXPECT_THAT(client.hover("AGENTS.md", 1, 9), HasSubstr("**Related**\n- `CLAUDE.md:1` “Write changelog"));
  EXPECT_EQ(client.hover("AGENTS.md", 2, 0), "");
  EXPECT_THAT(client.codes("AGENTS.md"), IsEmpty());
}

TEST(LspHover, IsOfTheSentenceUnderTheCursor) {
  const Shop repo;
  Client client(repo.path());
  client.open("CLAUDE.md", "Be brief 😀. Never commit the lockfile.\n");
  EXPECT_THAT(client.hover("CLAUDE.md", 0, 12), Not(HasSubstr("Conflicts with")));
  EXPECT_THAT(client.hover("CLAUDE.md", 0, 13), HasSubstr("**Conflicts with**\n- `AGENTS.md:1`"));
}

TEST(LspHover, TellsOfASizeCap) {
  const Shop repo;
  Client client(repo.path());
  client.open("AGENTS.md", kAlways + std::string(40'000, '\n') + kHarmless);
  EXPECT_THAT(client.hover("AGENTS.md", 0, 4), Not(HasSubstr("not this line")));
  EXPECT_THAT(client.hover("AGENTS.md", 40'001, 4), HasSubstr("Codex: not this line"));
}

TEST(LspHover, KeepsRuleTextText) {
  const Shop repo;
  const std::string rule = "- Keep the **billing** gateway ![x](y.png) away from <b>ledger</b> exports.\n";
  repo.write("AGENTS.md", rule);
  Client client(repo.path());
  client.open("CLAUDE.md", rule);
  EXPECT_THAT(client.hover("CLAUDE.md", 0, 4),
              AllOf(HasSubstr(R"(\*\*billing\*\*)"), Not(HasSubstr(" ![x]")), Not(HasSubstr(" <b>"))));

  Client plain(repo.path(),
               json::parse(R"({"capabilities": {"textDocument": {"hover": {"contentFormat": ["plaintext"]}}}})"));
  plain.open("CLAUDE.md", rule);
  EXPECT_THAT(plain.hover("CLAUDE.md", 0, 4), HasSubstr("Also said at\n- AGENTS.md:1 “Keep the **billing**"));
}

}  // namespace
}  // namespace rcg::e2e
