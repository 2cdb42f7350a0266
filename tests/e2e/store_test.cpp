#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Statement.h>
#include <fmt/format.h>

#include <array>
#include <fstream>
#include <map>
#include <random>
#include <set>
#include <sstream>

#include "e2e/rcg.hpp"
#include "rcg/support/text.hpp"

namespace rcg::e2e {
namespace {

constexpr const char* kStore = ".git/rcg/store.db";

std::map<std::string, int> work_of(const TempFolder& folder, std::vector<std::string> arguments) {
  arguments.emplace_back("--stats");
  std::istringstream lines(run_rcg(folder, arguments).err);
  std::map<std::string, int> counters;
  for (std::string name; lines >> name;) lines >> counters[name.substr(0, name.size() - 1)];
  return counters;
}

// Changes how rules are reached or read, and leaves their own files alone.
void change_surroundings(const GitRepo& repo, std::mt19937& random, const std::string& path) {
  const auto kind = random() % 6;
  const bool on = random() % 3 > 0;
  if (kind == 0) repo.write(".rcg/config.yaml", fmt::format("exclude: [/{}]\n", path));
  if (kind == 1) repo.write(".rcg/config.yaml", fmt::format("supersedes: {{winner: /{}, loser: /AGENTS.md}}\n", path));
  if (kind == 2) repo.write("api/CLAUDE.md", on ? "@../docs/more.md\n" : "");
  if (kind == 3) repo.write(".rcg/glossary.yaml", on ? "lockfile: [database]\n" : "");
  if (kind == 4) {
    repo.write(".cursor/rules/a.mdc", fmt::format("---\nglobs: {}/**\n---\n@docs/more.md\n", on ? "web" : "cli"));
  }
  if (kind == 5) {
    std::filesystem::remove(repo.path() / "cli/GEMINI.md");
    repo.symlink("cli/GEMINI.md", "../" + path);
  }
}

// Each commit adds, drops, moves or reorders rules, renames a file, or changes a setting or something else.
std::vector<std::string> write_random_history(const GitRepo& repo, unsigned seed) {
  const std::array paths{"AGENTS.md", "CLAUDE.md", "web/AGENTS.md", "web/ui/CLAUDE.md", ".cursorrules", "docs/more.md"};
  const std::array actions{"commit the lockfile", "squash commits", "rebase the branch", "mock the database"};
  const std::array openings{"Always", "Never", "You should", "Do not"};
  std::mt19937 random(seed);
  const auto pick = [&](const auto& options) { return options.at(random() % options.size()); };
  std::map<std::string, std::vector<std::string>> files;
  std::vector<std::string> commits;
  for (int step = 0; step < 14; ++step) {
    for (int edit = 0; edit < 3; ++edit) {
      std::vector<std::string>& rules = files[pick(paths)];
      std::vector<std::string>& other = files[pick(paths)];
      const auto kind = rules.empty() ? 0 : random() % 6;
      if (kind < 2) {
        const char* opening = pick(openings);
        rules.push_back(fmt::format("- {} {}.\n", opening, pick(actions)));
      }
      if (kind == 2) other.insert(other.begin(), std::string(rules.back()));
      if (kind == 2 || kind == 3) rules.pop_back();
      if (kind == 4) rules.swap(other);
      if (kind == 5) std::ranges::reverse(rules);
    }
    change_surroundings(repo, random, pick(paths));
    for (const auto& [path, rules] : files) {
      repo.write(path, join(rules, ""));
      if (rules.empty()) repo.remove(path);
    }
    repo.write("web/code.txt", std::to_string(step));
    commits.push_back(repo.commit());
  }
  return commits;
}

class RandomHistory : public testing::TestWithParam<unsigned> {
 protected:
  GitRepo repo;
  std::vector<std::string> commits = write_random_history(repo, GetParam());
};

INSTANTIATE_TEST_SUITE_P(Seeds, RandomHistory, testing::Values(1, 2, 3));

TEST_P(RandomHistory, TheAnswerIsTheSameFromScratchIncrementalOrStored) {
  for (std::size_t i = 1; i < commits.size(); ++i) {
    for (std::vector<std::string> command : {std::vector<std::string>{"check", "--rev", commits[i], "--format=json"},
                                             {"diff", commits[i - 1], commits[i], "--format=json"}}) {
      const std::string incremental = run_rcg(repo, command).out;
      ASSERT_THAT(incremental, HasSubstr("corpus_tree"));
      ASSERT_EQ(run_rcg(repo, command, {{"LC_ALL", "C.UTF-8"}}).out, incremental);
      command.emplace_back("--no-cache");
      ASSERT_EQ(run_rcg(repo, command, {{"LC_ALL", "C"}}).out, incremental);
    }
  }
}

// The introduced findings, less those that only reach further.
json newly_made(const json& diff) {
  json findings = json::array();
  for (json finding : diff["findings"]["introduced"]) {
    if (finding.erase("new_reach") == 0 || !finding["milder"].is_null()) findings.push_back(finding);
  }
  return findings;
}

TEST_P(RandomHistory, ADiffMirrorsItsReverse) {
  std::size_t findings = 0;
  for (std::size_t i = 2; i < commits.size(); ++i) {
    json forth = json_of(repo, {"diff", commits[i - 2], commits[i]});
    json back = json_of(repo, {"diff", commits[i], commits[i - 2]});
    EXPECT_EQ(forth["rules"]["added"], back["rules"]["removed"]);
    EXPECT_EQ(forth["rules"]["removed"], back["rules"]["added"]);
    EXPECT_EQ(forth["rules"]["changed"].size(), back["rules"]["changed"].size());
    EXPECT_EQ(forth["rules"]["moved"].size(), back["rules"]["moved"].size());
    EXPECT_EQ(newly_made(forth), back["findings"]["resolved"]);
    EXPECT_EQ(forth["findings"]["resolved"], newly_made(back));
    findings += forth["findings"]["introduced"].size();
  }
  EXPECT_GT(findings, 0);
}

TEST_P(RandomHistory, AfterIngestNothingIsParsedAgain) {
  EXPECT_GT(work_of(repo, {"ingest", "--range", "HEAD"}).at("files_parsed"), 0);
  for (const std::string& commit : commits) {
    for (const std::vector<std::string>& command :
         {std::vector<std::string>{"score", "--rev", commit}, {"diff", commit, "HEAD"}}) {
      const auto work = work_of(repo, command);
      EXPECT_EQ(work.at("trees_read") + work.at("files_parsed") + work.at("snapshots_analysed"), 0);
    }
  }
}

TEST(Store, AnEditedFileKeepsItsOtherStatements) {
  const GitRepo repo;
  repo.write("AGENTS.md", std::string(kAlways) + kHarmless);
  repo.commit();
  EXPECT_EQ(work_of(repo, {"check"}).at("statements_reused"), 0);
  repo.write("AGENTS.md", std::string("- Never edit `a.c`.\n") + kAlways + kHarmless);
  repo.git({"add", "--all"});
  EXPECT_EQ(work_of(repo, {"diff", "--staged"}).at("statements_reused"), 2);
}

TEST(Store, WorkFollowsTheSizeOfTheChange) {
  const GitRepo repo;
  for (int i = 0; i < 10; ++i) repo.write(fmt::format("p{}/AGENTS.md", i), fmt::format("- Never edit `f{}.c`.\n", i));
  repo.commit();
  EXPECT_EQ(work_of(repo, {"check", "--rev", "HEAD"}).at("files_parsed"), 10);
  EXPECT_EQ(work_of(repo, {"check"}).at("files_parsed"), 0);
  EXPECT_EQ(work_of(repo, {"check", "--no-cache"}).at("files_parsed"), 10);

  repo.write("p3/AGENTS.md", kAlways);
  repo.commit();
  const auto edit = work_of(repo, {"diff", "HEAD~1..HEAD"});
  EXPECT_EQ(edit.at("files_parsed"), 1);
  EXPECT_EQ(edit.at("trees_read"), 2);

  repo.write("p3/code.c", "int main;");
  repo.commit();
  EXPECT_EQ(work_of(repo, {"diff", "HEAD~1..HEAD"}).at("snapshots_analysed"), 0);
  EXPECT_EQ(json_of(repo, {"ingest", "HEAD~2..HEAD"})["snapshots"].size(), 2);
}

TEST(Store, ItsFaultsChangeNoAnswer) {
  const GitRepo repo;
  repo.write("AGENTS.md", std::string(kAlways) + kNever);
  const std::string answer = run_rcg(repo, {"check", "--no-cache"}).out;
  EXPECT_FALSE(std::filesystem::exists(repo.path() / kStore));
  const auto expect_answer_with_note = [&](const char* note) {
    const ProcessResult result = run_rcg(repo, {"check"});
    EXPECT_EQ(result.status, 1);
    EXPECT_EQ(result.out, answer);
    EXPECT_THAT(result.err, HasSubstr(note));
  };

  run_rcg(repo, {"check"});
  repo.write(kStore, repo.read(kStore).substr(0, 9000));
  expect_answer_with_note("corrupt");

  repo.remove(".git/rcg");
  repo.write(".git/rcg", "a file where the folder should be");
  expect_answer_with_note("without the store");
  EXPECT_EQ(run_rcg(repo, {"ingest"}).status, 2);
}

TEST(Store, ProcessesMayRaceToCreateIt) {
  const GitRepo repo;
  repo.write("AGENTS.md", kAlways);
  const std::string answer = run_rcg(repo, {"check", "--no-cache"}).out;
  harness::run({"sh", "-c", R"(for i in 1 2 3 4 5 6; do "$0" check >.git/out$i & done; wait)", RCG_BINARY},
               repo.path());
  for (int i = 1; i <= 6; ++i) EXPECT_EQ(repo.read(fmt::format(".git/out{}", i)), answer);
  EXPECT_EQ(work_of(repo, {"check"}).at("files_parsed"), 0);
}

TEST(Store, EveryViewAndEveryExampleFindsRows) {
  const GitRepo repo;
  repo.write("AGENTS.md", std::string(kAlways) + kNever + "- Always run `pnpm` to install.\n");
  repo.write("web/AGENTS.md", "- Never run `pnpm` as root.\n");
  repo.commit();
  json_of(repo, {"ingest", "--range", "HEAD"});
  const SQLite::Database db((repo.path() / kStore).string());

  std::ifstream page(RCG_SOURCE_DIR "/docs/reference/sql.md");
  bool is_about_history = false;
  int examples = 0;
  for (std::string line; std::getline(page, line);) {
    is_about_history |= line == "## Questions about history";
    if (line != "```sql" || !is_about_history) continue;
    std::string sql;
    while (std::getline(page, line) && line != "```") sql += line + '\n';
    EXPECT_TRUE(SQLite::Statement(db, sql).executeStep()) << sql;
    ++examples;
  }
  EXPECT_GT(examples, 0);
  for (SQLite::Statement views(db, "SELECT name FROM sqlite_schema WHERE type = 'view'"); views.executeStep();) {
    const std::string view = views.getColumn(0).getString();
    EXPECT_TRUE(SQLite::Statement(db, "SELECT * FROM " + view).executeStep()) << view;
  }
}

}  // namespace
}  // namespace rcg::e2e
