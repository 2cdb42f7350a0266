#include <SQLiteCpp/Statement.h>

#include "faults/stocked_repo.hpp"

namespace rcg::e2e {
namespace {

namespace fs = std::filesystem;

fs::path fixture_folder() { return RCG_SOURCE_DIR "/tests/faults/fixtures"; }

std::vector<std::string> fixture_names() {
  std::vector<std::string> names;
  for (const fs::directory_entry& entry : fs::directory_iterator(fixture_folder())) {
    names.push_back(entry.path().filename());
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

INSTANTIATE_TEST_SUITE_P(Fixtures, EarlierFormats, testing::ValuesIn(fixture_names()));

TEST_P(EarlierFormats, TheStoreOpensWithItsHistoryAndItsRepliesStillAnswer) {
  fs::create_directory(repo.path() / ".git/rcg");
  SQLite::Database((repo.path() / kStoreFile).string(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE)
      .exec(saved.read("store.sql"));
  EXPECT_EQ(json_of(repo, {"cache", "list"})["replies"], 2);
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

}  // namespace
}  // namespace rcg::e2e
