#include "e2e/workflow.hpp"

namespace rcg::e2e {
namespace {

TEST(Overlay, AProposalJoinsAListOfAnyLayout) {
  const std::vector<std::pair<std::string, std::string>> lists{
      {"rules.yaml", "# Ours\n  - Always commit the lockfile.\n"},
      {"rules.yaml", "rules:\n  git:\n    - text: Always commit the lockfile.\nversion: 1\n"},
      {"rules.json", "[\n\"Always commit the lockfile.\"]\n"},
      {"rules.json", "{\"rules\": [\n{\"id\": \"a\", \"text\": \"Always commit the lockfile.\"}]}\n"}};
  for (const auto& [file, text] : lists) {
    const TempFolder folder;
    folder.write(file, text);
    json report = json_of(folder, {"propose", "Never commit the lockfile.", "--into", file});
    ASSERT_EQ(report["findings"].size(), 1) << text;
    EXPECT_EQ(report["findings"][0]["a"]["line"], std::ranges::count(text, '\n') + 1) << text;
    EXPECT_EQ(report["findings"][0]["a"]["section"], "") << text;
    EXPECT_EQ(folder.read(file), text);
  }
}

TEST(Overlay, AFileWithoutProseTakesNoProposal) {
  const TempFolder folder;
  folder.write(".claude/settings.json", R"({"permissions": {"deny": ["WebFetch"]}})");
  EXPECT_THAT(rcg_error(folder, {"propose", "Never deploy.", "--into", ".claude/settings.json"}),
              HasSubstr("no place"));
}

TEST(Overlay, ATextIsClassifiedInAnyStateAndInTheScopeOfItsFile) {
  const GitRepo repo;
  repo.write("AGENTS.md", kAlways);
  commit_file(repo, ".cursor/rules/web.mdc", "---\nglobs: web/**\n---\n## Don't\n\n- Squash commits\n");
  repo.remove("AGENTS.md");
  const auto label_for = [&](const std::string& text, const std::string& target) {
    return json_of(repo, {"classify", "AGENTS.md:1", "--rule", ".cursor/rules/web.mdc=" + text, "--rev", "HEAD",
                          "--target", target})["label"];
  };
  EXPECT_EQ(label_for("Never commit the lockfile.", "web/a.ts"), "unresolved_conflict");
  EXPECT_EQ(label_for("Never commit the lockfile.", "api/a.ts"), "disjoint_applicability");
  EXPECT_EQ(label_for("Commit the lockfile.", "web/a.ts"), "compatible");
}

TEST(Overlay, LeavesNoTraceInTheStore) {
  const GitRepo repo;
  commit_file(repo, "AGENTS.md", kAlways);
  EXPECT_EQ(json_of(repo, {"propose", "Never commit the lockfile.", "--into", "AGENTS.md"})["status"], "fail");
  const json collected = json_of(repo, {"gc"});
  EXPECT_EQ(collected["removed"]["extractions"], 0);
  EXPECT_EQ(collected["kept"]["extractions"], 1);
}

}  // namespace
}  // namespace rcg::e2e
