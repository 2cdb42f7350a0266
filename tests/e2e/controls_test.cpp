// Reading permission lists and policies. How they are compared is in tests/checks/cases.

#include <fstream>
#include <iterator>

#include "e2e/rcg.hpp"

namespace rcg::e2e {
namespace {

constexpr const char* kDemandsTests = "- Always run `npm test` before committing.\n";

std::vector<std::string> codes_in(const TempFolder& folder) {
  return each(json_of(folder, {"check"}).at("diagnostics"), "code");
}

TEST(Controls, StopTheCommitThatDeniesWhatTheRulesDemand) {
  const GitRepo repo;
  repo.write("CLAUDE.md", kDemandsTests);
  repo.commit();
  repo.write(".claude/settings.json", R"json({"permissions": {"deny": ["Bash(npm:*)"]}})json");
  repo.git({"add", "."});
  const ProcessResult hook = run_rcg(repo, {"hook", "run"});
  EXPECT_EQ(hook.status, 1);
  EXPECT_THAT(hook.out + hook.err, HasSubstr("Claude Code denies"));
  EXPECT_EQ(run_rcg(repo, {"check", "--agent", "cursor"}).status, 0);
}

TEST(Controls, ReadAListHoweverItIsSaved) {
  for (const char* text : {R"json({"permissions":{"allow":["Bash(npm test)"],"deny":["Bash(npm *)"]}})json",
                           "\xEF\xBB\xBF{\r\n\t\"permissions\": {\r\n\t\t\"allow\": [\"Bash(npm  test)\",], /* a */\r\n"
                           "\t\t\"deny\": [\"Bash(npm:*)\"] // b\r\n\t}\r\n}\r\n"}) {
    const TempFolder folder;
    folder.write("shared/claude.json", text);
    folder.symlink(".claude/settings.json", "../shared/claude.json");
    const json report = json_of(folder, {"check"});
    EXPECT_THAT(each(report.at("findings"), "type"), ElementsAre("direct_contradiction")) << text;
    EXPECT_THAT(report.at("diagnostics"), IsEmpty());
  }
}

TEST(Controls, NameWhatAListCannotMean) {
  const TempFolder folder;
  folder.write(".claude/settings.json", R"json({"permissions": {"deny": [
    "Write(secrets/**)",
    "rm -rf",
    {"tool": "Bash"}],
    "ask": "Bash"}})json");
  EXPECT_THAT(codes_in(folder), ElementsAre("ineffective_permission", "bad_entry", "bad_entry", "bad_setting"));
  folder.write(".claude/settings.json", R"json({"permissions": {"deny": ["Bash")json");
  EXPECT_THAT(codes_in(folder), ElementsAre("invalid_rule_list"));
}

TEST(Controls, SayWhichPolicyRulesAreTooComplex) {
  const TempFolder folder;
  folder.write("agent.rego",
               "package agent\n"
               "deny if input.action == \"push\"\n"
               "deny if regex.match(`^rm\\s`, input.command)\n");
  folder.write("agent.cedar",
               "forbid (principal, action == Action::\"merge\", resource);\n"
               "forbid (principal, action, resource) when { context.size + 1 > resource.limit };\n");
  const json report = json_of(folder, {"check"});
  EXPECT_EQ(report.at("rule_count"), 2);
  EXPECT_THAT(each(report.at("diagnostics"), "code"), ElementsAre("policy_too_complex", "policy_too_complex"));
  EXPECT_EQ(report.at("diagnostics").at(0).at("line"), 2);
  EXPECT_EQ(report.at("diagnostics").at(1).at("line"), 3);
}

TEST(Controls, LeaveOutPoliciesAboutOtherThings) {
  const TempFolder folder;
  folder.write("AGENTS.md", kDemandsTests);
  folder.write("k8s/pods.rego", "package pods\ndeny if input.request.operation == \"DELETE\"\n");
  folder.write("k8s/latin1.rego", "# \xE9\n");
  EXPECT_THAT(codes_in(folder), ElementsAre("not_utf8", "unrelated_policy"));
  EXPECT_EQ(json_of(folder, {"check"}).at("rule_count"), 1);
  folder.write(".rcg/config.yaml", "include: k8s/pods.rego\nexclude: k8s/latin1.rego\n");
  EXPECT_THAT(codes_in(folder), IsEmpty());
  EXPECT_EQ(json_of(folder, {"check"}).at("rule_count"), 2);
}

TEST(Controls, SurviveAPolicyThatIsCutOffAnywhere) {
  const TempFolder folder;
  std::size_t files = 0;
  for (const std::string name : {"shell.rego", "shell.cedar"}) {
    std::ifstream in(std::string(RCG_SOURCE_DIR) + "/tests/integration/policies/" + name);
    const std::string text(std::istreambuf_iterator<char>(in), {});
    for (std::size_t size = 0; size < text.size(); size += 3)
      folder.write("agent/" + std::to_string(++files) + "/" + name, text.substr(0, size));
  }
  ASSERT_GT(files, 100U);
  EXPECT_THAT(codes_in(folder), testing::Contains("invalid_policy"));
}

}  // namespace
}  // namespace rcg::e2e
