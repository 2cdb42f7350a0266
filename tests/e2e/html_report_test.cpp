#include "e2e/rcg.hpp"

// What the page holds. tests/integration/web tests what a browser makes of it.
namespace rcg::e2e {
namespace {

json data_of(const std::string& page) {
  const std::string opening = R"(<script id="data" type="application/json">)";
  const std::size_t start = page.find(opening) + opening.size();
  // No text in it may start a tag or a comment.
  return json::parse(page.substr(start, page.find('<', start) - start));
}

json report_on(const TempFolder& folder, std::vector<std::string> arguments = {}) {
  arguments.insert(arguments.begin(), {"report", "--html"});
  const ProcessResult result = run_rcg(folder, arguments);
  EXPECT_EQ(result.status, 0) << result.err;
  return data_of(result.out);
}

TEST(HtmlReport, FollowsHistoryUpToWhatIsNotCommitted) {
  const GitRepo repo;
  repo.write("AGENTS.md", kAlways);
  EXPECT_THAT(report_on(repo)["history"], IsEmpty());
  repo.commit("Start");
  repo.write("CLAUDE.md", kNever);
  repo.commit("Contradict");
  json report = report_on(repo);
  EXPECT_THAT(each(report["history"], "subject"), ElementsAre("Start", "Contradict"));
  EXPECT_EQ(report["commits"][report["findings"][0]["since"].get<std::size_t>()]["subject"], "Contradict");
  EXPECT_EQ(report["status"], "fail");

  repo.remove("CLAUDE.md");
  report = report_on(repo, {"--since", "HEAD~1"});
  EXPECT_THAT(each(report["history"], "subject"), ElementsAre("Contradict", "Not committed yet"));
  EXPECT_EQ(report["history"][1]["resolved"], 1);
  EXPECT_THAT(each(report_on(repo, {"--rev", "HEAD~1"})["history"], "subject"), ElementsAre("Start"));
  EXPECT_THAT(report_on(repo, {"--no-history"})["history"], IsEmpty());
}

TEST(HtmlReport, AFolderHasItsOwnHistory) {
  const GitRepo repo;
  repo.write("api/CLAUDE.md", kHarmless);
  repo.commit("Start");
  repo.write("AGENTS.md", kNever);
  repo.commit("Elsewhere");
  repo.write("api/.rcg/config.yaml", "include: [style.md]\n");
  repo.commit("Include");
  repo.write("api/style.md", kAlways);
  repo.commit("Add a rule");
  json report = report_on(repo, {"api"});
  EXPECT_EQ(report["name"], "api");
  EXPECT_THAT(each(report["history"], "subject"), ElementsAre("Start", "Add a rule"));
}

TEST(HtmlReport, ExplainsEachScopeAndRefersOtherFilesToOneLikeThem) {
  const TempFolder folder;
  folder.write("AGENTS.md", kAlways);
  folder.write("web/AGENTS.md", kNever);
  folder.write(".cursor/rules/go.mdc", std::string("---\nglobs: cmd/*.go\n---\n") + kHarmless);
  for (int i = 0; i < 100; ++i) folder.write("web/" + std::to_string(i) + ".ts", "");
  folder.write("web/deep/er/only.py", "");
  json report = report_on(folder, {"--target", "./new/file.rs"});
  EXPECT_THAT(report["targets"], testing::IsSupersetOf({"", "new/file.rs", "web/0.ts", "web/deep/er/only.py"}));
  EXPECT_THAT(report["targets"].get<std::vector<std::string>>(), testing::Contains(testing::StartsWith("cmd/")));
  EXPECT_LE(report["targets"].size(), 32);
  const auto first = std::find(report["targets"].begin(), report["targets"].end(), "web/0.ts");
  EXPECT_THAT(report["alike"], testing::Contains(json{"web/99.ts", first - report["targets"].begin()}));
}

TEST(HtmlReport, KeepsHostileTextInert) {
  const TempFolder folder;
  folder.write("AGENTS.md", "- Never run `</script><!--<script>` \xE2\x80\xAE twice.\n");
  EXPECT_EQ(report_on(folder)["rules"][0]["text"], "Never run `</script><!--<script>` <U+202E> twice.");
}

TEST(HtmlReport, IsTheSameWhereverItGoesAndWhateverIsStored) {
  const GitRepo repo;
  repo.write("AGENTS.md", std::string(kAlways) + kNever);
  repo.commit();
  const TempFolder out;
  const std::string page = run_rcg(repo, {"report", "--html", "--no-cache"}).out;
  EXPECT_EQ(run_rcg(repo, {"report", "--html", "-o", out.path() / "a.html"}).out, "");
  run_rcg(repo, {"report", "--html", out.path() / "b.html"});
  EXPECT_EQ(out.read("a.html"), page);
  EXPECT_EQ(out.read("b.html"), page);
  const ProcessResult failed = run_rcg(repo, {"report", "-o", "missing/a.html"});
  EXPECT_EQ(failed.status, 2);
  EXPECT_THAT(failed.err, HasSubstr("cannot write missing/a.html"));
}

}  // namespace
}  // namespace rcg::e2e
