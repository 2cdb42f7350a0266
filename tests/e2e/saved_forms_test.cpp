#include <fmt/format.h>

#include <map>
#include <regex>

#include "e2e/rcg.hpp"
#include "rcg/support/text.hpp"

namespace rcg::e2e {
namespace {

// One file of each kind. Each has a part in the verdict.
const std::map<std::string, std::string> kCleanFiles{
    {"AGENTS.md",
     "# Rules\n\n- Always commit the lockfile.\n- Never use the vault book in handlers.\n- Always run `git push`.\n"
     "- Always squash commits.\n- Always use tabs - it's the habit.\n- Always run `terraform apply`.\n"},
    {".cursor/rules/a.mdc", "---\nglobs: \"web/*.ts\", \"web/*.tsx\"\nalwaysApply: false\n---\n- Don't use tabs.\n"},
    {"docs/more.md", "- Never squash commits.\n- Always use the db in handlers.\n"},
    {"rules.yaml", "rules:\n  - id: lock\n    text: \"Don't commit the lockfile.\"\n    scope: [\"api/**\"]\n"},
    {".claude/settings.json", "{\n  \"permissions\": {\n    \"deny\": [\"Bash(git push:*)\"]\n  }\n}\n"},
    {"agent.rego", "package agent\n\ndeny if {\n  startswith(input.command, `terraform apply`)\n}\n"},
    {".rcg/config.yaml", "include:\n  - \"docs/more.md\"\nmin_score: 0.1\n"},
    {".rcg/glossary.yaml", "terms:\n  db: [\"vault book\"]\n"},
    {".rcg/accepted.yaml",
     "accepted:\n  - reason: \"For releases\"\n    a: \"Always squash commits.\"\n    b: \"Never squash commits.\"\n"},
};

using Saver = std::string (*)(const std::string&);

std::string replaced(const std::string& text, const char* pattern, const char* by) {
  return std::regex_replace(text, std::regex(pattern), by);
}

// All but the rules' verbatim text.
json verdict_when_saved(Saver save) {
  const TempFolder folder;
  for (const auto& [path, text] : kCleanFiles) folder.write(path, save(text));
  const json report = json_of(folder, {"check", "--no-cache"});
  json verdict{{"rules", report.at("rule_count")},
               {"diagnostics", report.at("diagnostics")},
               {"accepted", report.at("accepted").size()}};
  for (const json& finding : report.at("findings"))
    verdict["findings"].push_back(
        {finding.at("id"), finding.at("blocking"), finding.at("witness"), finding["b"]["line"]});
  return verdict;
}

TEST(SavedForms, OfEveryKindOfFileGiveTheCleanOnesVerdict) {
  const json clean = verdict_when_saved([](const std::string& text) { return text; });
  ASSERT_EQ(clean.at("findings").size(), 5U) << clean;
  ASSERT_EQ(clean.at("accepted"), 1);
  const std::map<std::string, Saver> savers{
      {"Notepad", [](const std::string& text) { return "\xEF\xBB\xBF" + replaced(text, "\n", "\r\n"); }},
      {"carriage returns", [](const std::string& text) { return replaced(text, "\n", "\r"); }},
      {"no last line break", [](const std::string& text) { return std::string(trim(text)); }},
      {"trailing spaces", [](const std::string& text) { return replaced(text, "\n", " \n"); }},
      {"no-break spaces", [](const std::string& text) { return replaced(text, " ", "\u00a0"); }},
      {"smart punctuation",
       [](const std::string& text) {
         return replaced(replaced(replaced(text, "\"([^\"]*)\"", "“$1”"), "'", "’"), "s - ", "s – ");
       }},
      {"capitals in keys",
       [](const std::string& text) {
         return replaced(replaced(replaced(text, "globs:", "Globs:"), "text:", "TEXT:"), "include:", "Include:");
       }},
  };
  for (const auto& [name, save] : savers) EXPECT_EQ(verdict_when_saved(save), clean) << name;
}

TEST(SavedForms, AnOddFileNameChangesNothing) {
  for (const std::string name : {"with space", "ünï 規則", "-dash", "quote\"'", "[id]{a,b}*", "back\\slash",
                                 "line\nbreak", "latin\xE9", ":(top)"}) {
    SCOPED_TRACE(name);
    const GitRepo repo;
    repo.write(name + "/AGENTS.md", kAlways);
    repo.commit();
    repo.write(fmt::format("{0}/.claude/rules/{0}.md", name), kNever);
    const json report = json_of(repo, {"check"});
    EXPECT_THAT(each(report.at("findings"), "type"), ElementsAre("direct_contradiction"));
    EXPECT_THAT(report.at("diagnostics"), IsEmpty());
    repo.git({"add", "--all"});
    EXPECT_EQ(run_rcg(repo, {"hook", "run"}).status, 1);
    repo.commit();
    EXPECT_EQ(json_of(repo, {"check", "--rev", "HEAD"}).at("findings"), report.at("findings"));
  }
}

}  // namespace
}  // namespace rcg::e2e
