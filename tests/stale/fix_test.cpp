// `rcg fix`, and the same corrections in the output for pull requests.

#include "stale/reports.hpp"

namespace rcg::e2e {
namespace {

struct Renamed : GitRepo {
  explicit Renamed(const std::string& rules) {
    turn_on_every_kind(*this);
    write("docs/setup.md", "Set up\n");
    write("lib/jobs/a.py", "a\n");
    write("lib/jobs/b.py", "b\n");
    write("package.json", R"({"scripts": {"lint": "eslint ."}, "dependencies": {"react": "^18.2.0"}})");
    write("AGENTS.md", rules);
    commit();
    git({"mv", "docs/setup.md", "docs/begin.md"});
    git({"mv", "lib/jobs", "lib/tasks"});
    commit();
    git({"mv", "docs/begin.md", "docs/start.md"});
    write("package.json", R"({"scripts": {"lint:all": "eslint ."}, "dependencies": {"react": "^19.1.0"}})");
    commit();
  }
};

TEST(Fix, ChangesOnlyWhatIsProvedAndNoOtherByte) {
  const std::string before =
      "\xEF\xBB\xBF- Café: read [setup.md](./docs/setup.md#top).  \r\n"
      "- Jobs are in `lib/jobs/`; to lint them, run `npm run lint`.\r\n"
      "- The client is React 18.\r\n"
      "- Read `docs/absent.md`.";
  const Renamed repo(before);
  const ProcessResult dry = run_rcg(repo, {"fix", "--dry-run"});
  EXPECT_THAT(dry.out, AllOf(HasSubstr("+- The client is React 19."), HasSubstr("AGENTS.md:4: left to you"),
                             HasSubstr("would correct 4")));
  EXPECT_EQ(repo.read("AGENTS.md"), before);

  EXPECT_EQ(json_of(repo, {"fix"}).at("corrected").size(), 4U);
  EXPECT_EQ(repo.read("AGENTS.md"),
            "\xEF\xBB\xBF- Café: read [start.md](./docs/start.md#top).  \r\n"
            "- Jobs are in `lib/tasks/`; to lint them, run `npm run lint:all`.\r\n"
            "- The client is React 19.\r\n"
            "- Read `docs/absent.md`.");
  EXPECT_THAT(json_of(repo, {"fix"}).at("corrected"), IsEmpty());
}

TEST(Fix, LeavesWhatIsAmbiguous) {
  const GitRepo repo;
  turn_on_every_kind(repo);
  const std::string rules =
      "- Read `src/a.py`.\n- Read `src/b.py`.\n- The client is React 17.\n- The server is Go 1.26.\n";
  repo.write("src/a.py", "a\n");
  repo.write("src/b.py", "b\n");
  repo.write("AGENTS.md", rules);
  repo.write("go.mod", "go 1.24\n");
  repo.write("one/package.json", R"({"dependencies": {"react": "18.0.0"}})");
  repo.write("two/package.json", R"({"dependencies": {"react": "19.0.0"}})");
  repo.commit();
  repo.remove("src");
  repo.write("src/x.py", "a\n");
  repo.write("src/y.py", "a\n");
  repo.write("archive/b.py", "b\n");
  repo.commit();
  EXPECT_EQ(json_of(repo, {"fix"}).at("left").size(), 4U);
  EXPECT_EQ(repo.read("AGENTS.md"), rules);
}

void expect_left_alone(const GitRepo& repo) {
  const std::string rules = repo.read("AGENTS.md");
  EXPECT_EQ(json_of(repo, {"fix"}).at("corrected"), json::array());
  EXPECT_EQ(repo.read("AGENTS.md"), rules);
}

void expect_move_left_alone(const std::string& rules, const std::string& from, const std::string& to) {
  const GitRepo repo;
  repo.write("main.py", "main\n");
  repo.write(from, "moved\n");
  repo.write("AGENTS.md", rules);
  repo.commit();
  repo.remove(from);
  repo.write(to, "moved\n");
  repo.commit();
  EXPECT_EQ(stale_in(repo).size(), 1U);
  expect_left_alone(repo);
}

TEST(Fix, LeavesAPathThatMayCountFromItsNewFolder) {
  expect_move_left_alone("- Within the server, queries are in `db/query.py`.\n", "db/query.py", "server/db/query.py");
}

TEST(Fix, LeavesAFileThatBecameAFolder) {
  expect_move_left_alone("- Keep `shop/hooks.py` short.\n", "shop/hooks.py", "shop/hooks/mail.py");
}

TEST(Fix, LeavesAFolderWithANewNameAndPlace) {
  expect_move_left_alone("- Lessons are in `site/all/lessons/`.\n", "site/all/lessons/a.py", "site/term/one/a.py");
}

TEST(Fix, LeavesALineWithAnotherReleaseOfTheProduct) {
  const Renamed repo("- The client is React 18. It pins `react@18.2.0`.\n");
  EXPECT_FALSE(stale_in(repo).empty());
  expect_left_alone(repo);
}

TEST(Fix, LeavesAMinimumThatDatesAFeature) {
  const GitRepo repo;
  repo.write("pyproject.toml", "[project]\nrequires-python = \">=3.12\"\n");
  repo.write("AGENTS.md", "- Write unions as bars (Python 3.10+)\n- Requires Python 3.10+\n");
  repo.commit();
  run_rcg(repo, {"fix"});
  EXPECT_EQ(repo.read("AGENTS.md"), "- Write unions as bars (Python 3.10+)\n- Requires Python 3.12+\n");
}

TEST(Fix, BringsALaggingCopyUpToDateAndKeepsItsFrontMatter) {
  const GitRepo repo;
  turn_on_every_kind(repo);
  const std::string steps = "- Tag it.\n- Note it.\n- Sign it.\n- Pack it.\n";
  const std::string original = ".agents/skills/ship/SKILL.md";
  const std::string copy = ".claude/skills/ship/SKILL.md";
  repo.write(original, steps + "- Send it.\n");
  repo.write(copy, "---\nname: ship\n---\n" + steps + "- Send it.\n");
  repo.commit();
  repo.write(original, "- Test it.\n" + steps + "- Post it.\n");
  repo.git({"add", "."});
  EXPECT_THAT(run_rcg(repo, {"hook", "run"}).err, HasSubstr(copy + ":4: this copy is behind"));
  repo.commit();
  EXPECT_THAT(places_of(stale_in(repo)), ElementsAre("mirror " + copy + ":4"));
  run_rcg(repo, {"fix"});
  EXPECT_EQ(repo.read(copy), "---\nname: ship\n---\n- Test it.\n" + steps + "- Post it.\n");
  repo.commit();

  repo.write(copy, repo.read(copy) + "- Sign as Claude.\n");
  EXPECT_THAT(stale_in(repo), IsEmpty());
}

TEST(Fix, TakesNoDocumentForACopyOfTheOneThatWasMadeFromIt) {
  const GitRepo repo;
  turn_on_every_kind(repo);
  const std::string steps = "- Tag it.\n- Note it.\n- Sign it.\n- Pack it.\n";
  repo.write("AGENTS.md", "- Read and follow `docs/web.md`.\n- Read and follow `docs/app.md`.\n");
  repo.write("docs/web.md", steps);
  repo.write("docs/app.md", steps);
  repo.commit();
  repo.write("docs/app.md", steps + "- Send it to the store.\n");
  repo.commit();
  ASSERT_EQ(json_of(repo, {"rules"}).at("files").size(), 3U);
  EXPECT_THAT(stale_in(repo), IsEmpty());
}

TEST(Suggestions, AreInEachFormatForPullRequests) {
  const Renamed repo("- Café: the client is React 18. ````\n");
  const auto output = [&](const char* format) {
    return run_rcg(repo, {"diff", "HEAD~..HEAD", "--format", format}).out;
  };
  EXPECT_THAT(output("markdown"), HasSubstr("`````diff\n- - Café: the client is React 18. ````\n"
                                            "+ - Café: the client is React 19. ````\n`````\n"));
  const json comment = json::parse(output("suggestions")).at(0).at(0);
  EXPECT_EQ(comment.at("line"), 1);
  EXPECT_THAT(comment.at("body").get<std::string>(),
              HasSubstr("`````suggestion\n- Café: the client is React 19. ````\n`````\n"));
  EXPECT_THAT(output("github"), HasSubstr("%0ASuggestion: - Café: the client is React 19."));
  const json replacement =
      json::parse(output("sarif")).at("/runs/0/results/0/fixes/0/artifactChanges/0/replacements/0"_json_pointer);
  EXPECT_EQ(replacement.at("deletedRegion").at("startColumn"), 23);
  EXPECT_EQ(replacement.at("deletedRegion").at("endColumn"), 31);
  EXPECT_EQ(replacement.at("insertedContent").at("text"), "React 19");
}

}  // namespace
}  // namespace rcg::e2e
