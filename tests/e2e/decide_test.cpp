#include "e2e/rcg.hpp"

namespace rcg::e2e {
namespace {

constexpr const char* kRecord = ".rcg/decisions/CDR-001.md";
constexpr const char* kProposal = "Never commit the lockfile.";

class Decide : public testing::Test {
 protected:
  Decide() { repo.write("AGENTS.md", kAlways); }

  json propose(const std::string& text, const std::string& file) const {
    return json_of(repo, {"propose", text, "--into", file});
  }

  void replace_in(const std::string& file, const std::string& from, const std::string& to) const {
    std::string text = repo.read(file);
    ASSERT_THAT(text, HasSubstr(from));
    repo.write(file, text.replace(text.find(from), from.size(), to));
  }

  void record_conflict(const std::string& file, const std::string& text) const {
    repo.write(file, text);
    repo.commit();
    ASSERT_EQ(json_of(repo, {"cdr"})["written"].size(), 1);
  }

  void tick(const std::string& option) const { replace_in(kRecord, "[ ] **" + option, "[x] **" + option); }

  // Gives `file` as it is after the record's own `option`, applied to the rule in that file.
  std::string after(const std::string& option, const std::string& file, const std::string& text,
                    const std::string& wording = "") const {
    record_conflict(file, text);
    const std::string record = repo.read(kRecord);
    const bool is_a = record.find('`' + file + ':') < record.find("## Rule B");
    repo.write(kRecord, record.substr(0, record.find("- [ ]")) + "* [X] " + option + (is_a ? " rule A" : " rule B") +
                            "\r\n~~~\r\n" + wording + "\r\n~~~\r\n");
    const std::string branch = json_of(repo, {"cdr", "apply"})["branch"];
    std::string edited = repo.try_git({"show", branch + ':' + file}).out;
    repo.git({"branch", "-D", branch});
    repo.remove(".rcg");
    repo.remove(file);
    return edited;
  }

  GitRepo repo;
};

TEST_F(Decide, ProposeWritesNothingAndEachWordingWorks) {
  repo.commit();
  json report = propose(kProposal, "CLAUDE.md");
  EXPECT_EQ(report["status"], "fail");
  EXPECT_EQ(repo.git({"status", "--porcelain"}), "");
  const json options = report["findings"][0]["options"];
  EXPECT_THAT(each(options, "option"), ElementsAre("add_exception", "reword", "reject", "defer", "update_other"));
  for (const int index : {0, 1, 3}) {
    repo.write("CLAUDE.md", options[index]["wording"].get<std::string>());
    EXPECT_EQ(json_of(repo, {"check"})["status"], "pass") << options[index];
  }
  EXPECT_EQ(options[4]["wording"], kProposal);
}

TEST_F(Decide, AProposalTakesItsFilesScopeButNotItsLastHeading) {
  repo.write("CLAUDE.md", "## Don't\n\n- Squash commits");
  repo.symlink("GEMINI.md", "CLAUDE.md");
  EXPECT_EQ(propose("Commit the lockfile.", "GEMINI.md")["status"], "pass");
  EXPECT_THAT(each(propose(kProposal, "lib/AGENTS.md")["findings"], "type"), ElementsAre("valid_override"));
  EXPECT_EQ(propose(kProposal, "rules.yaml")["findings"].size(), 1);
  EXPECT_EQ(propose("Always commit the lockfile.", "CLAUDE.md")["rules"][0]["copies"].size(), 1);
  EXPECT_THAT(each(propose("Hello.", "CLAUDE.md")["diagnostics"], "code"), ElementsAre("not_a_rule"));
  EXPECT_THAT(run_rcg(repo, {"propose", kProposal, "--into", "notes.md"}).err, HasSubstr("`include`"));
  EXPECT_EQ(run_rcg(repo, {"propose", kProposal, "--into", "../AGENTS.md"}).status, 2);
}

TEST_F(Decide, AProposalThatJoinsAnOldConflictFails) {
  repo.write("CLAUDE.md", kNever);
  EXPECT_EQ(propose(kProposal, "GEMINI.md")["findings"][0]["a"]["file"], "GEMINI.md");
}

TEST_F(Decide, NoRuleIsAnExceptionToTheConstitution) {
  repo.remove("AGENTS.md");
  for (const std::string file :
       {".specify/memory/constitution.md", "context_modules/constitution.md", "PRINCIPLES.md"}) {
    if (file == "PRINCIPLES.md") repo.write(".rcg/config.yaml", "constitution: PRINCIPLES.md\n");
    repo.write(file, kAlways);
    json finding = propose(kProposal, "lib/AGENTS.md")["findings"][0];
    EXPECT_EQ(finding["type"], "constitution_conflict") << file;
    EXPECT_EQ(finding["options"][0]["wording"], nullptr);
    repo.remove(file);
  }
}

TEST_F(Decide, EachSuggestedOptionResolvesTheConflictOnABranch) {
  repo.write("GEMINI.md", kAlways);
  repo.write(".cursorrules", kNever);
  record_conflict("CLAUDE.md", kNever);
  const std::string record = repo.read(kRecord);
  EXPECT_THAT(record, AllOf(testing::StartsWith("# CDR-001: Resolve rule conflict: "), HasSubstr("`AGENTS.md:1`")));
  EXPECT_EQ(json_of(repo, {"cdr", "apply"})["branch"], nullptr) << "rcg never chooses";
  for (const char* option : {"Add exception", "Edit", "Mark intentional", "Deprecate"}) {
    repo.write(kRecord, record);
    tick(option);
    const std::string status = repo.git({"status", "--porcelain", "--branch"});
    EXPECT_THAT(json_of(repo, {"cdr", "apply"})["diagnostics"], IsEmpty()) << option;
    EXPECT_EQ(repo.git({"status", "--porcelain", "--branch"}), status);
    EXPECT_EQ(json_of(repo, {"check", "--rev", "rcg/cdr-001"})["status"], "pass") << option;
    EXPECT_THAT(repo.git({"show", std::string("rcg/cdr-001:") + kRecord}), HasSubstr("Status: Applied"));
    EXPECT_EQ(run_rcg(repo, {"cdr", "apply"}).status, 2) << "the branch exists";
    repo.git({"branch", "-D", "rcg/cdr-001"});
  }
}

TEST_F(Decide, OnlyTheRuleChanges) {
  EXPECT_EQ(after("Edit", "CLAUDE.md", "\xEF\xBB\xBF> Be brief. Never commit\r\n> the lockfile. Write tests.\r\n",
                  "Use tabs."),
            "\xEF\xBB\xBF> Be brief. Use tabs. Write tests.\r\n");
  EXPECT_EQ(after("Deprecate", "CLAUDE.md", "- Be brief.\n- Never commit\n  the lockfile.\n- Write tests."),
            "- Be brief.\n- Write tests.");
  EXPECT_EQ(after("Deprecate", "CLAUDE.md", "Be brief. Never commit the lockfile.\n"), "Be brief.\n");
  EXPECT_EQ(after("Deprecate", "rules.yaml",
                  "rules:\n  - id: a\n    text: Never commit the lockfile.\n    tags: [git]\n  - text: Write tests.\n"),
            "rules:\n  - text: Write tests.\n");
  EXPECT_EQ(after("Edit", "rules.yaml", "- Never commit the lockfile.\n", "Note: use \"tabs\"."),
            "- \"Note: use \\\"tabs\\\".\"\n");
  EXPECT_EQ(after("Edit", "rules.json", R"(["Never commit the lockfile."])", "Say \"hi\"."), R"(["Say \"hi\"."])");
}

TEST_F(Decide, RunningAgainKeepsEditsAndDuplicatesNothing) {
  record_conflict("CLAUDE.md", kNever);
  const std::string edited = repo.read(kRecord) + "\n## Discussion\n\n- [x] Ask the team\n";
  repo.remove(kRecord);
  repo.write(".rcg/decisions/CDR-007-lockfile.md", edited);
  repo.remove("CLAUDE.md");
  repo.write("GEMINI.md", "You must never commit the lockfile.\n\n- Always squash commits.\n- Never squash commits.\n");
  repo.git({"add", "--all"});
  EXPECT_THAT(each(json_of(repo, {"cdr"})["written"], "record"), ElementsAre("CDR-008"));
  EXPECT_THAT(json_of(repo, {"cdr"})["written"], IsEmpty());
  EXPECT_EQ(repo.read(".rcg/decisions/CDR-007-lockfile.md"), edited);
  EXPECT_THAT(json_of(repo, {"cdr", "apply"})["applied"], IsEmpty());
}

TEST_F(Decide, PastFiftyItSaysHowManyRemain) {
  std::string rules;
  for (int i = 0; i < 53; ++i) {
    for (const char* word : {"- Always", "- Never"})
      rules += word + (" commit `file" + std::to_string(i)) + ".lock`.\n";
  }
  repo.write("AGENTS.md", rules);
  repo.git({"add", "--all"});
  EXPECT_THAT(run_rcg(repo, {"cdr"}).out, AllOf(HasSubstr("wrote 50 records"), HasSubstr("3 conflicts")));
  EXPECT_THAT(json_of(repo, {"cdr"})["written"], IsEmpty());
  EXPECT_EQ(json_of(repo, {"cdr", "--limit", "52"})["remaining"], 1);
}

TEST_F(Decide, AnUnclearChoiceCommitsNothingAndAPoorOneIsFlagged) {
  record_conflict("CLAUDE.md", kNever);
  tick("Edit");
  tick("Deprecate");
  EXPECT_THAT(run_rcg(repo, {"cdr", "apply"}).err, HasSubstr("more than one"));
  EXPECT_EQ(repo.git({"branch", "--list", "rcg/*"}), "");
  EXPECT_EQ(run_rcg(repo, {"cdr", "--dir", "../out"}).status, 2);

  replace_in(kRecord, "[x] **Deprecate", "[ ] **Deprecate");
  replace_in(kRecord, "[x] **Edit", "[ ] **Edit");
  tick("Add exception");
  replace_in(kRecord, "As an exception, ", "");
  EXPECT_THAT(each(json_of(repo, {"cdr", "apply"})["diagnostics"], "code"), ElementsAre("still_open"));
}

}  // namespace
}  // namespace rcg::e2e
