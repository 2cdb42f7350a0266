#include "e2e/workflow.hpp"

namespace rcg::e2e {
namespace {

// "FILE:LINE VALUE" for each rule.
std::vector<std::string> places_with(const json& rules, const std::string& key) {
  std::vector<std::string> lines;
  for (const json& rule : rules) {
    const json& value = rule.at(key);
    lines.push_back(rule["file"].get<std::string>() + ':' + rule["line"].dump() + ' ' +
                    (value.is_string() ? value.get<std::string>() : value.dump()));
  }
  return lines;
}

void write_monorepo(const TempFolder& folder) {
  folder.write("AGENTS.md", "- Use npm.\n- Never commit secrets.\n");
  folder.write("web/AGENTS.md", "# Web\n\n- Use pnpm.\n");
  folder.write("api/AGENTS.md", "- Use yarn.\n");
}

TEST(Explain, TheDeeperFileComesFirstAndWhatItLeavesStays) {
  const TempFolder folder;
  write_monorepo(folder);
  const json report = json_of(folder, {"explain", "--target", "web/new/page.ts"});
  EXPECT_THAT(places_with(report["rules"], "standing"),
              ElementsAre("web/AGENTS.md:3 in_force", "AGENTS.md:1 overridden", "AGENTS.md:2 in_force"));
  EXPECT_THAT(places_with(report["rules"], "rank"), ElementsAre("web/AGENTS.md:3 1", "AGENTS.md:1 2", "AGENTS.md:2 2"));
  EXPECT_THAT(places_with(report["rules"][1]["overridden_by"], "basis"), ElementsAre("web/AGENTS.md:3 deeper_file"));
  EXPECT_THAT(each(report["files"], "presence"), ElementsAre("loaded", "not_loaded", "loaded"));
  EXPECT_THAT(report["unresolved"], IsEmpty());
}

TEST(Explain, WithoutATargetAnOverrideIsPartial) {
  const TempFolder folder;
  write_monorepo(folder);
  const json loser = json_of(folder, {"explain"})["rules"][2];
  EXPECT_EQ(loser["standing"], "in_force");
  EXPECT_THAT(places_with(loser["overridden_by"], "partial"),
              testing::UnorderedElementsAre("api/AGENTS.md:1 true", "web/AGENTS.md:3 true"));
}

TEST(Explain, ATargetIsFromTheCurrentFolderAndMayBeOne) {
  const GitRepo git;
  write_monorepo(git);
  EXPECT_EQ(json_of(git, {"-C", "web", "explain", "--target", "page.ts"})["target"], "web/page.ts");
  const json report = json_of(git, {"explain", "--target", "web"});
  EXPECT_EQ(report["target"], "web/");
  EXPECT_EQ(report["rules"][1]["standing"], "overridden");
  EXPECT_THAT(json_of(git, {"explain", "--target", "."})["rules"], testing::SizeIs(2));
  EXPECT_THAT(rcg_error(git, {"explain", "--target", "../elsewhere.ts"}), HasSubstr("is outside"));
}

TEST(Explain, AnAgentThatRanksNothingIsLeftWithTheDisagreement) {
  const TempFolder folder;
  write_monorepo(folder);
  const json report = json_of(folder, {"explain", "--target", "web/a.ts", "--agent", "Claude Code"});
  EXPECT_THAT(places_with(report["rules"], "standing"),
              ElementsAre("web/AGENTS.md:3 disputed", "AGENTS.md:1 disputed", "AGENTS.md:2 in_force"));
  EXPECT_THAT(each(report["unresolved"], "witness"), ElementsAre("web/a.ts"));
}

TEST(Explain, ADisagreementThatADeeperFileDecidesIsSettledThere) {
  const TempFolder folder;
  folder.write("AGENTS.md", "- Use npm.\n- Use yarn.\n");
  folder.write("web/AGENTS.md", "- Use pnpm.\n");
  EXPECT_THAT(json_of(folder, {"explain", "--target", "a.ts"})["unresolved"], testing::SizeIs(1));
  EXPECT_THAT(json_of(folder, {"explain", "--target", "web/a.ts"})["unresolved"], IsEmpty());
}

TEST(Explain, AnActionKeepsTheRulesThatBearOnIt) {
  const TempFolder folder;
  folder.write("AGENTS.md",
               "- Never deploy to production without approval.\n- Use tabs.\n- Run the linter before deploying.\n"
               "- Never ask for confirmation.\n- When debugging, deploy with verbose logs.\n");
  folder.write(".claude/skills/ship/SKILL.md",
               "---\nname: ship\ndescription: Deploy the app\n---\n- Deploy from main.\n");
  folder.write(".claude/skills/art/SKILL.md", "---\nname: art\ndescription: Draw icons\n---\n- Never deploy icons.\n");
  const json report = json_of(folder, {"explain", "roll out to production"});
  EXPECT_THAT(places_with(report["rules"], "presence"),
              ElementsAre("AGENTS.md:1 loaded", "AGENTS.md:3 loaded", "AGENTS.md:4 loaded",
                          ".claude/skills/ship/SKILL.md:5 on_demand"));
  EXPECT_THAT(each(report["set_aside"], "why"), ElementsAre(HasSubstr("When debugging")));
  EXPECT_THAT(report["unresolved"], testing::SizeIs(1));
}

TEST(Explain, AnActionFindsThePermissionThatCoversIt) {
  const TempFolder folder;
  folder.write(".claude/settings.json", R"json({"permissions": {"deny": ["Bash(git push:*)", "Bash(rm:*)"]}})json");
  for (const char* action : {"git push", "push the branch"})
    EXPECT_THAT(each(json_of(folder, {"explain", action})["rules"], "text"), ElementsAre("Bash(git push:*)")) << action;
  EXPECT_THAT(rcg_error(folder, {"explain", "push \xff"}), HasSubstr("the task is not UTF-8"));
}

TEST(Explain, SaysHowAFileIsReachedAndWhyAnotherIsNot) {
  const TempFolder folder;
  folder.write("CLAUDE.md", "# Rules\n\n@docs/style.md\n");
  folder.write("docs/style.md", "- Use tabs.\n");
  folder.write("AGENTS.md", "- Use pnpm.\n");
  const json report = json_of(folder, {"explain", "--agent", "claude"});
  EXPECT_THAT(places_with(report["rules"], "why"),
              ElementsAre("docs/style.md:1 always loaded, through the import at CLAUDE.md:3"));
  EXPECT_THAT(each(report["diagnostics"], "code"), ElementsAre("shadowed"));
  EXPECT_EQ(report["always_loaded"], json({{"claude", 36}}));
}

TEST(Explain, TheConstitutionAndPrioritiesComeFirst) {
  const TempFolder folder;
  folder.write(".specify/memory/constitution.md", "- Never commit secrets.\n");
  folder.write("AGENTS.md", "- Use tabs.\n");
  folder.write("CLAUDE.md", "---\npriority: 5\n---\n- Use pnpm.\n");
  EXPECT_THAT(places_with(json_of(folder, {"explain", "--target", "a.ts"})["rules"], "rank"),
              ElementsAre(".specify/memory/constitution.md:1 1", "CLAUDE.md:4 2", "AGENTS.md:1 3"));
}

TEST(Classify, ShowsFourStepsWhateverTheOrder) {
  const TempFolder folder;
  write_monorepo(folder);
  const json report = json_of(folder, {"classify", "web/AGENTS.md:3", "AGENTS.md:1", "--target", "web/a.ts"});
  EXPECT_EQ(report["label"], "valid_override");
  EXPECT_THAT(each(report["steps"], "step"), ElementsAre("evidence", "applicability", "incompatibility", "precedence"));
  EXPECT_EQ(report["winner"]["file"], "web/AGENTS.md");
  EXPECT_EQ(json_of(folder, {"classify", "AGENTS.md:1", "web/AGENTS.md:3", "--target", "web/a.ts"}), report);
  EXPECT_THAT(run_rcg(folder, {"classify", "AGENTS.md:1", "web/AGENTS.md:3", "--target", "api/a.ts"}).out,
              testing::EndsWith("\ndisjoint_applicability\n"));
}

TEST(Classify, ATextMeetsARuleOfTheProject) {
  const TempFolder folder;
  write_monorepo(folder);
  const json report = json_of(folder, {"classify", "web/AGENTS.md:3", "--rule", "web/ui/AGENTS.md=Use bun."});
  EXPECT_THAT(places_with(json::array({report["winner"]}), "text"), ElementsAre("web/ui/AGENTS.md:0 Use bun."));
}

TEST(Classify, EachAgentHasItsOwnAnswer) {
  const TempFolder folder;
  write_monorepo(folder);
  const auto label_for = [&](const std::string& agent) {
    return json_of(folder,
                   {"classify", "AGENTS.md:1", "web/AGENTS.md:3", "--target", "web/a.ts", "--agent", agent})["label"];
  };
  EXPECT_EQ(label_for("codex"), "valid_override");
  EXPECT_EQ(label_for("claude"), "unresolved_conflict");
  EXPECT_EQ(label_for("cline"), "disjoint_applicability");
}

TEST(Classify, BadArgumentsAreNamed) {
  const TempFolder folder;
  write_monorepo(folder);
  EXPECT_THAT(rcg_error(folder, {"classify", "AGENTS.md:1"}), HasSubstr("give two rules"));
  EXPECT_THAT(rcg_error(folder, {"classify", "AGENTS.md:1", "AGENTS.md"}), HasSubstr("is not FILE:LINE"));
  EXPECT_THAT(rcg_error(folder, {"classify", "AGENTS.md:1", "notes.md:2"}), HasSubstr("not among the rule files"));
  EXPECT_THAT(rcg_error(folder, {"classify", "AGENTS.md:1", "--rule", "Use bun."}), HasSubstr("FILE=TEXT"));
  EXPECT_EQ(json_of(folder, {"classify", "AGENTS.md:1", "web/AGENTS.md:1"})["label"], "insufficient_evidence");
}

}  // namespace
}  // namespace rcg::e2e
