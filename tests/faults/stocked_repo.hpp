#pragma once

#include <SQLiteCpp/Database.h>
#include <fmt/format.h>

#include "e2e/workflow.hpp"

namespace rcg::e2e {

inline constexpr const char* kStoreFile = ".git/rcg/store.db";

inline std::string numbered_reply(int number) {
  return json{{"provider", "ollama"}, {"model", "m"},
              {"model_version", "v"}, {"task", "judge-1"},
              {"input_tokens", 40},   {"input", fmt::format("{:064}", number)},
              {"output_tokens", 7},   {"value", fmt::format("reply {:.<200}", number)}}
             .dump() +
         '\n';
}

inline void import_replies(const GitRepo& repo, int count) {
  std::string lines = json{{"format", "rcg-replies"}, {"version", 1}, {"replies", count}}.dump() + '\n';
  for (int number = 0; number < count; ++number) lines += numbered_reply(number);
  repo.write(".git/replies.jsonl", lines);
  rcg_ok(repo, {"cache", "import", ".git/replies.jsonl"});
}

inline std::string ask_store(const TempFolder& repo, const std::string& sql) {
  return SQLite::Database((repo.path() / kStoreFile).string(), SQLite::OPEN_READWRITE).execAndGet(sql).getString();
}

// Has one of each thing that a fault must not lose: a note, an acceptance and models' replies.
class StockedRepo : public testing::Test {
 protected:
  StockedRepo() {
    commit_file(repo, "AGENTS.md", std::string(kAlways) + kNever);
    rcg_ok(repo, {"accept", "--all", "--reason", "The first acceptance"});
    rcg_ok(repo, {"notes", "add"});
    note = repo.git({"notes", "--ref=rcg", "show", "HEAD"});
    commit_file(repo, "CLAUDE.md", "- Always squash commits.\n- Never squash commits.\n");
    import_replies(repo, 3);
    replies = rcg_ok(repo, {"cache", "export"});
    answer = run_rcg(repo, {"diff", "HEAD~1..HEAD", "--no-cache"}).out;
  }

  void expect_nothing_lost() const {
    EXPECT_EQ(run_rcg(repo, {"diff", "HEAD~1..HEAD"}).out, answer);
    EXPECT_EQ(rcg_ok(repo, {"cache", "export"}), replies);
    EXPECT_EQ(repo.git({"notes", "--ref=rcg", "show", "HEAD~1"}), note);
    EXPECT_THAT(repo.read(".rcg/accepted.yaml"), AllOf(HasSubstr("The first acceptance"), testing::EndsWith("]}\n")));
    EXPECT_EQ(ask_store(repo, "PRAGMA integrity_check"), "ok");
  }

  GitRepo repo;
  std::string note;
  std::string replies;
  std::string answer;
};

}  // namespace rcg::e2e
