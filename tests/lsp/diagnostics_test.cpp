#include "lsp/client.hpp"

namespace rcg::e2e {
namespace {

TEST(LspDiagnostics, MarkBothSidesOfAnUnsavedConflictUntilItIsMended) {
  const Shop repo;
  Client client(repo.path());
  client.open("CLAUDE.md", kHarmless);
  EXPECT_EQ(client.shown("CLAUDE.md"), json::array());

  client.type("CLAUDE.md", "# Rules\n\nBe brief. Never commit\nthe lockfile. Be kind.\n");
  const json here = client.shown("CLAUDE.md").at(0);
  EXPECT_EQ(here["range"], range(2, 10, 3, 13));
  EXPECT_EQ(here["severity"], 1);
  EXPECT_THAT(here["message"], AllOf(HasSubstr("Always commit the lockfile."), HasSubstr("AGENTS.md:1")));
  EXPECT_EQ(here["relatedInformation"][0]["location"],
            json({{"uri", client.uri("AGENTS.md")}, {"range", range(0, 2, 0, 29)}}));

  client.type("CLAUDE.md", std::string("\n") + kNever);
  EXPECT_EQ(client.shown("AGENTS.md").at(0)["relatedInformation"][0]["location"]["range"], range(1, 2, 1, 28));

  client.type("CLAUDE.md", kHarmless);
  EXPECT_EQ(client.shown("CLAUDE.md"), json::array());
  EXPECT_EQ(client.shown("AGENTS.md"), json::array());
  EXPECT_EQ(repo.git({"status", "--porcelain"}), "");
  EXPECT_FALSE(std::filesystem::exists(repo.path() / ".git/rcg"));
}

TEST(LspDiagnostics, CountColumnsAsTheEditorDoes) {
  const Shop repo;
  repo.write("AGENTS.md", "\xEF\xBB\xBF- Café 😀 first. Always commit the lockfile.\r\n");
  for (const bool counts_bytes : {false, true}) {
    Client client(repo.path(), counts_bytes ? counting_bytes() : json::object());
    EXPECT_EQ(client.capabilities["positionEncoding"], counts_bytes ? "utf-8" : "utf-16");
    const int start = counts_bytes ? 20 : 17;
    client.open("CLAUDE.md", "# Rules\r\n\r- Café 😀 first. Never commit the lockfile.\r\n");
    EXPECT_EQ(client.shown("CLAUDE.md").at(0)["range"], range(2, start, 2, start + 26));
    EXPECT_EQ(client.shown("AGENTS.md").at(0)["range"], range(0, start, 0, start + 27));
    // Here the byte order mark is in the buffer.
    client.open("AGENTS.md", repo.read("AGENTS.md"));
    EXPECT_EQ(client.shown("AGENTS.md").at(0)["range"]["start"]["character"], start + (counts_bytes ? 3 : 1));
  }
}

TEST(LspDiagnostics, CoverAFileThatWasNeverSavedUntilItIsClosed) {
  const Shop repo;
  Client client(repo.path());
  client.open("AGENTS.md", kAlways);
  client.open(".cursor/rules/new.mdc", std::string("---\nalwaysApply: true\n---\n") + kNever);
  EXPECT_THAT(client.codes(".cursor/rules/new.mdc"), ElementsAre("opposite_orders"));
  EXPECT_THAT(client.codes("AGENTS.md"), ElementsAre("opposite_orders"));
  client.close(".cursor/rules/new.mdc");
  EXPECT_THAT(client.codes(".cursor/rules/new.mdc"), IsEmpty());
  EXPECT_THAT(client.codes("AGENTS.md"), IsEmpty());
}

TEST(LspDiagnostics, FollowUnsavedSettingsAndSayWhenTheyAreBroken) {
  const Shop repo;
  Client client(repo.path());
  client.open("CLAUDE.md", kNever);
  client.open(".rcg/config.yaml", "exclude: [AGENTS.md]\n");
  EXPECT_THAT(client.codes("CLAUDE.md"), IsEmpty());

  client.type(".rcg/config.yaml", "min_score: 0\nexclud: [AGENTS.md]\n");
  EXPECT_THAT(client.codes(".rcg/config.yaml"), ElementsAre("invalid_settings"));
  EXPECT_EQ(client.shown(".rcg/config.yaml").at(0)["range"], range(1, 0, 1, 19));
  EXPECT_THAT(client.shown("CLAUDE.md").at(0)["message"], HasSubstr("No rule was checked. .rcg/config.yaml:2:"));

  client.type(".rcg/config.yaml", "min_score: 0\n");
  EXPECT_THAT(client.codes(".rcg/config.yaml"), IsEmpty());
  EXPECT_THAT(client.codes("CLAUDE.md"), ElementsAre("opposite_orders"));
}

TEST(LspDiagnostics, FollowTheDiskAndTheBranchUnasked) {
  const Shop repo;
  repo.git({"switch", "--create", "other"});
  repo.remove("AGENTS.md");
  repo.write("web/api/AGENTS.md", kHarmless);
  repo.commit();
  repo.git({"switch", "main"});
  Client client(repo.path());
  client.open("CLAUDE.md", kNever);
  ASSERT_EQ(client.shown("CLAUDE.md").size(), 1U);
  const auto await = [&](std::size_t count) {
    for (json params; params["uri"] != client.uri("CLAUDE.md") || params["diagnostics"].size() != count;)
      params = client.receive().at("params");
  };
  repo.git({"switch", "other"});
  await(0);
  repo.write("GEMINI.md", kAlways);
  await(1);
  repo.write("GEMINI.md", kHarmless);
  await(0);
}

TEST(LspDiagnostics, AreSilentOnOtherFiles) {
  const Shop repo;
  repo.write("CLAUDE.md", kNever);
  repo.write("notes.md", kNever);
  Client client(repo.path());
  client.received.clear();
  for (const char* file : {"notes.md", "src/main.c", ".git/AGENTS.md", "package.json"}) {
    client.open(file, kNever);
    client.type(file, kAlways);
  }
  client.notify("textDocument/didOpen", {{"textDocument", {{"uri", "untitled:AGENTS.md"}, {"text", kNever}}}});
  EXPECT_EQ(client.hover("notes.md", 0, 4), "");
  EXPECT_EQ(client.received.size(), 1U);
}

TEST(LspDiagnostics, CoverAnImportedFile) {
  const Shop repo;
  repo.write("CLAUDE.md", "@docs/style.md\n");
  repo.write("docs/style.md", kHarmless);
  Client client(repo.path());
  client.open("docs/style.md", kHarmless);
  EXPECT_EQ(client.shown("docs/style.md"), json::array());
  client.type("docs/style.md", kNever);
  EXPECT_THAT(client.codes("docs/style.md"), ElementsAre("opposite_orders"));
}

TEST(LspDiagnostics, KeepSeveralFoldersApartInAndOutsideGit) {
  const Shop repo;
  const TempFolder plain;
  plain.write("a/AGENTS.md", kNever);
  plain.write("b/AGENTS.md", kAlways);
  const auto folder = [&](const char* name) {
    return json::array({{{"uri", "file://" + (plain.path() / name).string()}}});
  };
  Client client(plain.path(), {{"rootUri", nullptr}, {"workspaceFolders", folder("a")}});
  const std::string in_git = repo.path() / "CLAUDE.md";
  client.open(in_git, kNever);
  client.open("a/CLAUDE.md", kAlways);
  client.open("b/CLAUDE.md", kNever);
  EXPECT_EQ(client.shown(in_git).size(), 1U);
  EXPECT_EQ(client.shown("a/AGENTS.md").size(), 1U);
  // In no folder, it is checked by itself.
  EXPECT_EQ(client.shown("b/CLAUDE.md"), json::array());

  client.notify("workspace/didChangeWorkspaceFolders", {{"event", {{"added", folder("b")}, {"removed", folder("a")}}}});
  EXPECT_EQ(client.shown("a/AGENTS.md"), json::array());
  EXPECT_EQ(client.shown("b/AGENTS.md").size(), 1U);
  client.type("a/CLAUDE.md", std::string(kAlways) + kNever);
  EXPECT_EQ(client.shown("a/CLAUDE.md").size(), 2U);
}

TEST(LspDiagnostics, KeepTheEditorsSpellingOfEscapesAndSymlinks) {
  const GitRepo repo;
  repo.write("AGENTS.md", kHarmless);
  repo.symlink("CLAUDE.md", "AGENTS.md");
  repo.write(".clinerules/a b@é.md", kAlways);
  const TempFolder elsewhere;
  elsewhere.symlink("link", repo.path());
  Client client(elsewhere.path() / "link");
  client.open("CLAUDE.md", kNever);
  EXPECT_EQ(client.shown("CLAUDE.md").size(), 1U);
  const std::string ours = ".clinerules/a%20b%40%C3%A9.md";
  EXPECT_EQ(client.shown(ours).size(), 1U);

  const std::string theirs = ".clinerules/a%20b@%c3%a9.md";
  client.open(theirs, kAlways);
  EXPECT_EQ(client.shown(theirs).size(), 1U);
  EXPECT_EQ(client.shown(ours), json::array());
  client.type(theirs, kHarmless);
  EXPECT_EQ(client.shown("CLAUDE.md"), json::array());
}

TEST(LspDiagnostics, SayThatTheRepositoryCannotBeRead) {
  const TempFolder folder;
  folder.write(".git", "gitdir: gone\n");
  Client client(folder.path());
  client.open("AGENTS.md", kAlways);
  EXPECT_THAT(client.shown("AGENTS.md").at(0)["message"], HasSubstr("not a git repository"));
}

TEST(LspDiagnostics, SayThatABufferIsTooLarge) {
  const Shop repo;
  Client client(repo.path());
  client.open("CLAUDE.md", std::string(1'100'000, '\n'));
  EXPECT_THAT(client.codes("CLAUDE.md"), ElementsAre("too_large"));
}

}  // namespace
}  // namespace rcg::e2e
