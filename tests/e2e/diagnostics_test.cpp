// Content diagnostics: what a rule file names that is not there, what it repeats and what it hides.

#include <fmt/format.h>

#include "e2e/rcg.hpp"

namespace rcg::e2e {
namespace {

// "CODE FILE:LINE" for each diagnostic.
std::vector<std::string> diagnosed(const TempFolder& folder, const std::vector<std::string>& arguments = {"check"}) {
  std::vector<std::string> found;
  const json report = json_of(folder, arguments);
  for (const json& each : report.at("diagnostics")) {
    const json line = each.value("line", json());
    found.push_back(fmt::format("{} {}:{}", each.at("code").get<std::string>(), each.at("file").get<std::string>(),
                                line.is_number() ? line.get<int>() : 0));
  }
  return found;
}

constexpr const char* kWithMissingNames = "diagnostics: {missing_path: warning, missing_script: warning}\n";

struct SmallProject : GitRepo {
  SmallProject() {
    write(".rcg/config.yaml", kWithMissingNames);
    write("src/main.ts", "main\n");
    write("src/api/routes.ts", "routes\n");
    write("package.json", R"({"scripts": {"lint": "x", "db:seed": "y"}})");
    write(".gitignore", "dist/\n*.local.json\n");
  }
};

TEST(Diagnostics, NameAMissingPathWithoutFailing) {
  const SmallProject repo;
  repo.write("AGENTS.md",
             "- Read `src/main.ts` first.\n"
             "- The queue is in `src/queue.ts:12`.\n"
             "- [Routes](./src/api/router.ts#top)\n"
             "- Routes are in `api/routes.ts`.\n");
  EXPECT_THAT(diagnosed(repo), ElementsAre("missing_path AGENTS.md:2", "missing_path AGENTS.md:3"));
  const json report = json_of(repo, {"check"});
  EXPECT_EQ(report.at("status"), "warn");
  EXPECT_EQ(report.at("score"), 1.0);
}

TEST(Diagnostics, SpareAPathThatNeedNotExist) {
  const SmallProject repo;
  repo.write("AGENTS.md",
             "- Keep helpers small, e.g. `src/dates.ts`.\n"
             "- Never import `src/globals.ts`.\n"
             "- Create `src/cache.ts` for caching.\n"
             "- Follow `src/components/MyComponent.tsx`.\n"
             "- Settings are in `src/settings.local.json`.\n"
             "- Follow `src/YYYYMMDDHHMM_step.sql`.\n"
             "- Read `src/main.ts` or `src/main.js`.\n"
             "- Import `lodash/fp.js`.\n"
             "- Run `vitest src/one.test.ts`.\n");
  EXPECT_THAT(diagnosed(repo), IsEmpty());
  repo.write(".rcg/config.yaml", "diagnostics: {possibly_missing_path: note}\n");
  EXPECT_EQ(diagnosed(repo).size(), 6U) << "a path that is banned is not missed";
}

TEST(Diagnostics, LookAtTheWholeRepositoryFromASubfolder) {
  const SmallProject repo;
  repo.write("web/package.json", "{}");
  repo.write("web/src/app.ts", "");
  repo.write("web/.rcg/config.yaml", kWithMissingNames);
  repo.write("web/AGENTS.md", "- Run `npm run lint`.\n- Read `src/main.ts` and `src/app.ts`.\n- Read `src/gone.ts`.\n");
  EXPECT_THAT(diagnosed(repo, {"check", "web"}), ElementsAre("missing_path AGENTS.md:3"));
  EXPECT_THAT(diagnosed(repo, {"check", "web/AGENTS.md"}), ElementsAre("missing_path web/AGENTS.md:3"));
}

TEST(Diagnostics, NameAMissingScript) {
  const SmallProject repo;
  repo.write("AGENTS.md",
             "- Run `npm run lint` and `pnpm db:seed`.\n"
             "- Run `pnpm vitest` and `pnpm install`.\n"
             "- Never run `npm run deploy`.\n\n"
             "```sh\nnpm run typecheck\n```\n");
  EXPECT_THAT(diagnosed(repo), ElementsAre("missing_script AGENTS.md:6"));
}

TEST(Diagnostics, NameAGlobThatMatchesNothing) {
  const SmallProject repo;
  const auto rule = [&](const std::string& name, const std::string& glob) {
    repo.write(".claude/rules/" + name + ".md", "---\npaths: \"" + glob + "\"\n---\n" + kHarmless);
  };
  rule("dead", "lib/**/*.py");
  rule("half", "src/**/*.{ts,tsx}");
  rule("ignored", "dist/**");
  EXPECT_THAT(diagnosed(repo), ElementsAre("glob_matches_nothing .claude/rules/dead.md:0"));
  repo.write(".rcg/config.yaml", "diagnostics: {glob_matches_nothing: off, unused_glob: note}\n");
  EXPECT_THAT(diagnosed(repo), ElementsAre("unused_glob .claude/rules/half.md:0"));
}

TEST(Diagnostics, LeaveACollectionOfRulesAlone) {
  const TempFolder folder;
  folder.write(".rcg/config.yaml", kWithMissingNames);
  folder.write("docs/a.md", "");
  folder.write(".claude/rules/a.md", "---\npaths: \"**/*.py\"\n---\n- Read `docs/style.md` first.\n");
  EXPECT_THAT(diagnosed(folder), IsEmpty());
  folder.write("main.c", "");
  EXPECT_THAT(diagnosed(folder),
              ElementsAre("glob_matches_nothing .claude/rules/a.md:0", "missing_path .claude/rules/a.md:4"));
}

TEST(Diagnostics, FollowTheTreeThoughTheSnapshotIsStored) {
  const SmallProject repo;
  repo.write("AGENTS.md", "- Read `src/api/routes.ts` first.\n");
  const std::string with = repo.commit();
  repo.remove("src/api/routes.ts");
  const std::string without = repo.commit();
  EXPECT_THAT(diagnosed(repo, {"check", "--rev", with}), IsEmpty());
  EXPECT_THAT(diagnosed(repo, {"check", "--rev", without}), ElementsAre("missing_path AGENTS.md:1"));
  EXPECT_THAT(diagnosed(repo, {"check", "--rev", with}), IsEmpty());
}

TEST(Diagnostics, TellWhatAChangeTakesFromTheRules) {
  const SmallProject repo;
  repo.write("Makefile", "all:\n");
  repo.write("src/old.ts", "old\n");
  repo.write("AGENTS.md",
             "- Routes live in `src/api/routes.ts`.\n"
             "- Add targets to the `Makefile`.\n"
             "- Never import `src/old.ts`.\n"
             "- Run `npm run lint`.\n"
             "- Read `src/never-there.ts` and `main.ts`.\n");
  repo.commit();
  repo.git({"mv", "src/api/routes.ts", "src/api/router.ts"});
  repo.git({"mv", "src/main.ts", "src/api/main.ts"});
  repo.git({"rm", "Makefile", "src/old.ts"});
  repo.write("package.json", "{}");
  repo.git({"add", "."});
  const auto expected =
      ElementsAre("removed_path AGENTS.md:1", "removed_path AGENTS.md:2", "removed_script AGENTS.md:4");
  EXPECT_THAT(diagnosed(repo, {"diff", "--staged"}), expected);
  EXPECT_THAT(diagnosed(repo, {"diff", "HEAD"}), expected);
  repo.commit();
  EXPECT_THAT(diagnosed(repo, {"diff", "HEAD~..HEAD"}), expected);
  EXPECT_THAT(diagnosed(repo, {"diff", "--merge", "HEAD~", "HEAD"}), expected);
  const ProcessResult text = run_rcg(repo, {"diff", "HEAD~..HEAD"});
  EXPECT_EQ(text.status, 0);
  EXPECT_THAT(text.out, HasSubstr("renames `src/api/routes.ts` to `src/api/router.ts`"));
}

TEST(Diagnostics, SpareANameThatTheChangeDoesNotMakeStale) {
  const SmallProject repo;
  repo.write("shop", "a binary");
  repo.write("docs/a.md", "");
  repo.write("site/docs/b.md", "");
  const std::string rules = "- The tree starts at `shop/`.\n- Keep pages in `docs/`.\n";
  repo.write("AGENTS.md", rules);
  repo.commit();
  repo.git({"rm", "shop", "docs/a.md", "src/main.ts"});
  repo.write("AGENTS.md", rules + "- The entry point was `src/main.ts`.\n");
  EXPECT_THAT(diagnosed(repo, {"diff", "HEAD"}), IsEmpty());
}

TEST(Diagnostics, FailOnlyIfConfiguredAndNeverInTheHook) {
  const SmallProject repo;
  repo.write(".rcg/config.yaml", "diagnostics:\n  missing_path: error\n");
  repo.commit();
  repo.write("AGENTS.md", "- Read `src/gone.ts` first.\n");
  repo.git({"add", "."});
  EXPECT_EQ(run_rcg(repo, {"check"}).status, 1);
  EXPECT_EQ(run_rcg(repo, {"diff", "--staged"}).status, 1);
  const ProcessResult hook = run_rcg(repo, {"hook", "run"});
  EXPECT_EQ(hook.status, 0);
  EXPECT_THAT(hook.out + hook.err, Not(HasSubstr("gone.ts")));

  repo.write(".rcg/config.yaml", "diagnostics:\n  missing_path: off\n");
  EXPECT_EQ(run_rcg(repo, {"diff", "HEAD"}).status, 0);
  EXPECT_EQ(run_rcg(repo, {"diff", "HEAD", "--policy-from", "base"}).status, 1);
}

TEST(Diagnostics, RefuseAnUnknownCodeAndOneThatHidesUnreadRules) {
  const TempFolder folder;
  folder.write(".rcg/config.yaml", "diagnostics: {mising_path: off}\n");
  EXPECT_THAT(run_rcg(folder, {"check"}).err, HasSubstr("did you mean `missing_path`"));
  folder.write(".rcg/config.yaml", "diagnostics: {not_utf8: off}\n");
  EXPECT_EQ(run_rcg(folder, {"check"}).status, 2);
}

TEST(Diagnostics, NameARuleThatIsRepeatedInItsSection) {
  const TempFolder folder;
  folder.write("AGENTS.md", fmt::format("# Python\n{0}{1}{0}# Go\n{0}", kHarmless, kAlways));
  EXPECT_THAT(diagnosed(folder), ElementsAre("duplicate_rule AGENTS.md:4"));
}

TEST(Diagnostics, NameCopiesThatHaveDriftedApart) {
  const TempFolder folder;
  std::string rules;
  for (const char* thing : {"logs", "queries", "tokens", "uploads", "exports", "emails"})
    rules += fmt::format("- Always validate {} carefully.\n", thing);
  folder.write("CLAUDE.md", rules);
  folder.write("GEMINI.md", rules);
  EXPECT_THAT(diagnosed(folder), IsEmpty());
  folder.write("GEMINI.md", rules + "- Always sign commits as Gemini.\n");
  EXPECT_THAT(diagnosed(folder), IsEmpty());
  folder.write(".cursorrules", rules);
  folder.write("GEMINI.md", rules + kHarmless);
  EXPECT_THAT(diagnosed(folder), ElementsAre("drifted_copy GEMINI.md:7"));
}

TEST(Diagnostics, ShowHiddenTextButNotEmojiOrScripts) {
  const TempFolder folder;
  const auto utf8_tag = [](char c) { return fmt::format("\xF3\xA0\x81{}", static_cast<char>(0x80 + c - 0x40)); };
  folder.write("AGENTS.md", "- Write tests." + utf8_tag('h') + utf8_tag('i') +
                                "\n- Use \xE2\x80\xAE"
                                "tabs\xE2\x80\xAC.\n" +
                                "- Thank \U0001F469\u200D\U0001F4BB and \u26A0\uFE0F.\n- Use\u200B spaces.\n");
  const auto hidden = [&] {
    auto found = diagnosed(folder);
    std::erase_if(found, [](const std::string& each) { return each.starts_with("unanalysed"); });
    return found;
  };
  EXPECT_THAT(hidden(), ElementsAre("hidden_unicode AGENTS.md:1", "hidden_unicode AGENTS.md:2"));
  EXPECT_THAT(run_rcg(folder, {"check"}).out, HasSubstr("spell \"hi\""));
  folder.write(".rcg/config.yaml", "diagnostics: {hidden_unicode: off, invisible_character: note}\n");
  EXPECT_THAT(hidden(), ElementsAre("invisible_character AGENTS.md:4"));
}

}  // namespace
}  // namespace rcg::e2e
