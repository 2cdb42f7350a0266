#include <SQLiteCpp/Statement.h>

#include <map>

#include "faults/stocked_repo.hpp"

namespace rcg::e2e {
namespace {

namespace fs = std::filesystem;
using testing::ContainsRegex;

fs::path fixture_folder() { return RCG_SOURCE_DIR "/tests/faults/fixtures"; }

// Those from this number on.
std::vector<std::string> fixture_names(int first) {
  std::vector<std::string> names;
  for (const fs::directory_entry& entry : fs::directory_iterator(fixture_folder())) {
    if (std::stoi(entry.path().filename()) >= first) names.push_back(entry.path().filename());
  }
  std::ranges::sort(names);
  return names;
}

// What an earlier rcg left in a repository. If one of these fails, mend the code and never the fixture.
class EarlierFormats : public testing::TestWithParam<std::string> {
 protected:
  EarlierFormats() {
    fs::copy(fixture_folder() / GetParam(), saved.path(), fs::copy_options::recursive);
    fs::copy(saved.path() / "project", repo.path(), fs::copy_options::recursive);
    repo.commit();
  }

  GitRepo repo;
  TempFolder saved;
};

INSTANTIATE_TEST_SUITE_P(Fixtures, EarlierFormats, testing::ValuesIn(fixture_names(1)));

TEST_P(EarlierFormats, TheStoreOpensWithItsHistoryAndItsRepliesStillAnswer) {
  fs::create_directory(repo.path() / ".git/rcg");
  SQLite::Database((repo.path() / kStoreFile).string(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE)
      .exec(saved.read("store.sql") + R"(CREATE VIEW "my ""own""" AS SELECT text FROM rules)");
  EXPECT_EQ(json_of(repo, {"cache", "list"})["replies"], 2);
  EXPECT_EQ(ask_store(repo, R"(SELECT count(*) > 0 FROM "my ""own""")"), "1");
  EXPECT_EQ(ask_store(repo, "SELECT count(*) FROM commits JOIN rules USING (snapshot) WHERE text LIKE '%lockfile%'"),
            "2");
  // These write to every table, and say nothing unless the store fails them.
  json_of(repo, {"ingest", "--range", "HEAD"});
  json_of(repo, {"log"});
  json_of(repo, {"gc"});

  fs::copy(saved.path() / "asked.md", repo.path() / "GEMINI.md");
  const ProcessResult offline =
      run_rcg(repo, {"check", "GEMINI.md", "--llm", "ollama:m", "--extractor", "llm", "--offline"});
  EXPECT_THAT(offline.out, HasSubstr("direct contradiction")) << offline.err;
  EXPECT_EQ(offline.status, 1);
}

TEST_P(EarlierFormats, TheNoteIsReadAndARewriteKeepsPeoplesWords) {
  repo.git({"notes", "--ref=rcg", "add", "--file", saved.path() / "note.txt"});
  const json note = json_of(repo, {"notes", "show"});
  EXPECT_EQ(note.at("score"), 0.833) << note;
  EXPECT_THAT(each(note.at("introduced"), "type"), ElementsAre("direct_contradiction"));
  rcg_ok(repo, {"notes", "add"});
  EXPECT_THAT(repo.git({"notes", "--ref=rcg", "show"}), HasSubstr("To be settled in review."));
}

TEST_P(EarlierFormats, TheSettingsGlossaryAndAcceptancesStillHold) {
  const json report = json_of(repo, {"check"});
  EXPECT_THAT(each(report["accepted"], "type"), ElementsAre("direct_contradiction")) << report;
  // The first rests on the glossary, and the second on `include` and `supersedes`.
  EXPECT_THAT(each(report["findings"], "type"), ElementsAre("direct_contradiction", "valid_override"));
  EXPECT_THAT(report["diagnostics"], IsEmpty());
}

TEST_P(EarlierFormats, ATickedDecisionRecordIsApplied) {
  rcg_ok(repo, {"cdr", "apply", "--branch", "decided"});
  EXPECT_THAT(each(json_of(repo, {"check", "--rev", "decided"})["findings"], "type"), ElementsAre("valid_override"));
}

// What the first release did not have.
class LaterFormats : public testing::TestWithParam<std::string> {
 protected:
  void restore(const std::string& saved, const std::string& place = ".") const {
    fs::create_directories((repo.path() / place).parent_path());
    fs::copy(fixture_folder() / GetParam() / saved, repo.path() / place, fs::copy_options::recursive);
  }

  void commit_project(const std::string& saved) const {
    restore(saved);
    repo.commit();
  }

  GitRepo repo;
};

INSTANTIATE_TEST_SUITE_P(Fixtures, LaterFormats, testing::ValuesIn(fixture_names(2)));

TEST_P(LaterFormats, TheChosenGateAndAgentsStillHold) {
  commit_project("project");
  std::map<std::string, json> checks;
  const json listed = json_of(repo, {"checks"});
  for (const json& check : listed.at("checks")) checks[check.at("name").get<std::string>()] = check;
  EXPECT_EQ(checks.at("missing_path").at("fails"), true);
  EXPECT_EQ(checks.at("banned_in_recipe").at("level"), "reported");
  EXPECT_EQ(checks.at("drifted_copy").at("level"), "off");
  commit_file(repo, "GEMINI.md", "- Always feed the quokka.\n");
  EXPECT_THAT(rcg_ok(repo, {"rules"}), Not(HasSubstr("quokka")));
}

TEST_P(LaterFormats, AnAcceptanceKeepsItsReach) {
  commit_project("project");
  const std::string before = repo.read(".rcg/accepted.yaml");
  // An entry without its reach would be written again.
  rcg_ok(repo, {"accept", json_of(repo, {"check"}).at("accepted").at(0).at("id"), "--reason", "Again"});
  EXPECT_EQ(repo.read(".rcg/accepted.yaml"), before);
}

TEST_P(LaterFormats, EachKindOfVerdictStillHolds) {
  commit_project("reviewed");
  const json report = json_of(repo, {"check"});
  // The rules on the lockfile would be a second finding, but for their verdict.
  EXPECT_THAT(each(report.at("findings"), "reason"), ElementsAre(HasSubstr("One keeps invoices"))) << report;
  EXPECT_EQ(report.at("findings").at(0).at("blocking"), true);
  EXPECT_THAT(each(report.at("diagnostics"), "message"), ElementsAre(HasSubstr("The mailer has another port.")));
  EXPECT_THAT(json_of(repo, {"review", "prune"}).dump(), Not(ContainsRegex("conflict-|compatible-|stale_fact-")));
}

TEST_P(LaterFormats, WhatWasReadStaysRead) {
  commit_project("reviewed");
  EXPECT_EQ(json_of(repo, {"check"}).at("unread"), 0);
  // Only a weak judge has read the last rule, so a trusted one is still asked.
  const ProcessResult plan =
      run_rcg(repo, {"review", "--judge", "command", "--trust-judge", "--dry-run"}, {{"RCG_JUDGE_COMMAND", "false"}});
  EXPECT_THAT(plan.out, HasSubstr("1 call would be made")) << plan.err;

  repo.write("GEMINI.md", kHarmless);
  const json report = json_of(repo, {"check"});
  EXPECT_EQ(report.at("unread"), 1);
  EXPECT_THAT(each(report.at("diagnostics"), "code"), testing::Contains("unread_rules"));
}

TEST_P(LaterFormats, PersonalRecordsHoldUntilTheirFileIsShared) {
  commit_project("reviewed");
  restore("personal.md", ".claude/rules/mine.md");
  restore("personal-records", ".git/rcg/review");
  const json report = json_of(repo, {"check"});
  EXPECT_THAT(each(report.at("findings"), "reason"), testing::Contains(HasSubstr("the other for one")));
  EXPECT_EQ(report.at("unread"), 0);
  repo.commit();
  EXPECT_EQ(json_of(repo, {"check"}).at("unread"), 1);
}

TEST_P(LaterFormats, APersonalReplyIsImportedAndStaysPersonal) {
  restore("replies.jsonl", "replies.jsonl");
  rcg_ok(repo, {"cache", "import", "replies.jsonl"});
  EXPECT_EQ(rcg_ok(repo, {"cache", "export", "--all"}), repo.read("replies.jsonl"));
  EXPECT_THAT(repo.read("replies.jsonl"), HasSubstr("personal/review"));
  EXPECT_THAT(rcg_ok(repo, {"cache", "export"}), Not(HasSubstr("personal/")));
}

TEST_P(LaterFormats, TheJournalOfInitStillUndoesIt) {
  commit_project("initialised");
  restore("init-journal", ".git/rcg/init-journal");
  restore("pre-commit", ".git/hooks/pre-commit");
  rcg_ok(repo, {"init", "--undo"});
  repo.git({"add", "--all"});
  // Only the journal tells that the settings were there, and that the acceptance is the baseline.
  EXPECT_EQ(repo.git({"ls-files"}), ".claude/settings.json\nAGENTS.md");
  EXPECT_EQ(repo.read(".claude/settings.json"), "{}\n");
  EXPECT_FALSE(fs::exists(repo.path() / ".git/hooks/pre-commit"));
}

}  // namespace
}  // namespace rcg::e2e
