// What only the past proves, what a change does, and what is kept.

#include "stale/reports.hpp"

namespace rcg::e2e {
namespace {

using testing::Contains;

struct Shop : GitRepo {
  Shop() {
    turn_on_every_kind(*this);
    write("src/cart.ts", "export function addToCart() {}\nexport class PriceList {}\n");
    write("src/mail/send.ts", "send\n");
    write("src/other.ts", "other\n");
    write("Makefile", "lint:\n\teslint .\nunit:\n\tvitest\n");
    write("go.mod", "go 1.22\n");
    write(".cargo/config.toml", "[alias]\nship = \"run -p ship\"\n");
    write("AGENTS.md",
          "- Call `addToCart()` and `useEffect()`.\n"
          "- Senders such as `mail/send.ts` are small.\n"
          "- Run `make lint`.\n"
          "- The server is Go 1.22.\n"
          "- Run `cargo ship`.\n");
    commit();
  }

  void drift() const {
    write("src/cart.ts", "export class PriceList {}\n");
    git({"mv", "src/mail", "src/post"});
    write("Makefile", "check:\n\teslint .\nunit:\n\tvitest\n");
    write("go.mod", "go 1.24\n");
    write(".cargo/config.toml", "");
  }
};

const auto kAllFive = ElementsAre("symbol AGENTS.md:1", "path AGENTS.md:2", "command AGENTS.md:3",
                                  "version AGENTS.md:4", "command AGENTS.md:5");

TEST(History, NamesTheCommitAndTheNewName) {
  const Shop shop;
  EXPECT_THAT(stale_in(shop), IsEmpty());
  shop.drift();
  EXPECT_THAT(places_of(stale_in(shop)), kAllFive);
  const std::string commit = shop.commit().substr(0, 10);
  shop.write("README.md", "addToCart\n");
  shop.commit();
  const json found = stale_in(shop);
  ASSERT_THAT(places_of(found), kAllFive);
  EXPECT_THAT(each(found, "message"), testing::Each(HasSubstr(commit)));
  EXPECT_THAT(found[1].at("message").get<std::string>(), HasSubstr("`src/post/send.ts`"));
  EXPECT_THAT(found[2].at("message").get<std::string>(), HasSubstr("`check`"));
  EXPECT_EQ(found[3].at("code"), "stale_fact");
  EXPECT_EQ(found[3].at("evidence").at("file"), "go.mod");
  EXPECT_EQ(found[3].at("evidence").at("line"), 1);
  EXPECT_EQ(stale_in(shop, {"check", "--rev", "HEAD"}), found);
  EXPECT_EQ(stale_in(shop, {"check", "--no-cache"}), found);
}

TEST(Defaults, ReportPathsCommandsVersionsAndSymbols) {
  const Shop shop;
  shop.remove(".rcg/config.yaml");
  shop.drift();
  EXPECT_THAT(places_of(stale_in(shop)), kAllFive);
  EXPECT_THAT(places_of(stale_in(shop, {"diff", "HEAD"})), kAllFive);
  shop.write("package.json", R"({"scripts": {"dev": "vite"}})");
  shop.write("AGENTS.md", "- Run `npm run bundle`.\n");
  EXPECT_THAT(codes_in(shop), Contains("missing_script"));
}

TEST(History, TellsOfARenamedRootScriptThatAWorkspaceStillHas) {
  const GitRepo repo;
  repo.write("package.json", R"({"scripts": {"lint": "eslint .", "dev": "vite", "seed": "node seed"}})");
  repo.write("web/package.json", R"({"name": "web", "scripts": {"lint": "x", "dev": "vite", "pack": "x"}})");
  const std::string rules =
      "- Run `npm run lint`.\n- Run `npm run dev`.\n- Run `npm run pack`.\n- Run `npm run lint -w web`.\n"
      "- Run `npm run lint --workspaces`.\n- Run `cd web && npm run lint`.\n";
  repo.write("AGENTS.md", rules);
  repo.commit();
  repo.write("package.json", R"({"scripts": {"check": "eslint .", "seed": "node seed"}})");
  EXPECT_THAT(places_of(stale_in(repo, {"diff", "HEAD"})), ElementsAre("command AGENTS.md:1"));
  repo.commit();
  // This one may well mean the workspace's.
  repo.write("CLAUDE.md", "- Lint the client with `npm run lint`.\n");
  const json found = stale_in(repo);
  ASSERT_THAT(places_of(found), ElementsAre("command AGENTS.md:1"));
  EXPECT_THAT(found[0].at("message").get<std::string>(),
              AllOf(testing::StartsWith("package.json has no script `lint`"), HasSubstr("renamed it to `check`")));
}

TEST(History, SparesSampleNamesAndCodeThatWentIntoASubmodule) {
  const GitRepo repo;
  turn_on_every_kind(repo);
  repo.write("src/a.ts", "export class MyWidget {}\nexport function loadRows() {}\nexport function sumTotals() {}\n");
  repo.write("web/b.ts", "export function drawChart() {}\n");
  repo.write("AGENTS.md",
             "- Call `sumTotals()`.\n- Call `drawChart()`.\n- Extend `MyWidget`.\n\n"
             "| Style | Example |\n|---|---|\n| Verbs first | `loadRows()` |\n");
  const std::string first = repo.commit();
  repo.write("src/a.ts", "export {};\n");
  repo.remove("web");
  repo.git({"add", "-A"});
  repo.git({"update-index", "--add", "--cacheinfo", "160000", first.substr(0, 40), "web"});
  repo.git({"commit", "-qm", "Split"});
  EXPECT_THAT(places_of(stale_in(repo, {"check", "--rev", "HEAD"})), ElementsAre("symbol AGENTS.md:1"));
}

TEST(History, ReportsAClassThatWentWithTheFileOfItsName) {
  const GitRepo repo;
  repo.write("src/TokenVault.cs", "public class TokenVault {}\n");
  repo.write("AGENTS.md", "- Keys are kept by `TokenVault`.\n");
  repo.commit();
  repo.remove("src/TokenVault.cs");
  repo.write("src/KeyStore.cs", "public class KeyStore {}\n");
  repo.commit();
  EXPECT_THAT(places_of(stale_in(repo)), ElementsAre("symbol AGENTS.md:1"));
}

TEST(History, SparesASymbolThatMovedOrCameBack) {
  const Shop shop;
  shop.write("src/cart.ts", "");
  shop.commit();
  EXPECT_THAT(places_of(stale_in(shop)), ElementsAre("symbol AGENTS.md:1"));
  shop.write("src/basket.ts", "export const addToCart = () => {};\n");
  EXPECT_THAT(stale_in(shop), IsEmpty());
  shop.commit();
  EXPECT_THAT(stale_in(shop), IsEmpty());
}

TEST(History, TellsALostSymbolFromASampleAndFromAnInterfaceThatWasImplemented) {
  const GitRepo repo;
  repo.write(
      "src/Cart.java",
      "public class Cart implements AutoCloseable {\n  public void openDrawer() {}\n  public void sumTotals() {}\n}\n");
  repo.write("AGENTS.md",
             "- Close each `AutoCloseable`.\n- Call `openDrawer()` if needed.\n- Then call `sumTotals()`.\n\n"
             "```js\nfunction sumTotals() {}\n```\n");
  repo.commit();
  repo.write("src/Cart.java", "public class Cart {}\n");
  repo.commit();
  EXPECT_THAT(places_of(stale_in(repo)), ElementsAre("symbol AGENTS.md:2"));
}

TEST(History, SparesKindsOfFileSunkenPathsAndLinesThatTellOfTheLoss) {
  const GitRepo repo;
  for (const char* path : {"app/loading.tsx", "app/orders.ts", "app/cli.py", "app/kept.py", "cmd/serve/main.go"})
    repo.write(path, path);
  const std::string rules =
      "- Show progress with loading.tsx files.\n- `orders.ts` has the orders.\n- Under `go/`, `cmd/serve` wires it "
      "up.\n";
  repo.write("AGENTS.md", rules + "- Flags are in `app/cli.py`.\n");
  repo.commit();
  for (const char* path : {"app/loading.tsx", "app/orders.ts", "app/cli.py", "cmd"}) repo.remove(path);
  repo.write("go/cmd/serve/main.go", "cmd/serve/main.go");
  repo.write("AGENTS.md", rules + "- Flags were in `app/cli.py`.\n");
  repo.commit();
  EXPECT_THAT(places_of(stale_in(repo)), ElementsAre("path AGENTS.md:2"));
}

TEST(History, NeverFailsACheckByItself) {
  const Shop shop;
  shop.write(".rcg/config.yaml", "diagnostics: {stale_fact: error, stale_fact.command: off, missing_path: error}\n");
  shop.drift();
  shop.commit();
  EXPECT_THAT(each(stale_in(shop), "level"), ElementsAre("warning", "warning", "error"));
}

TEST(History, IsMissingFromShallowAndPartialClonesWhichFetchNothing) {
  const Shop shop;
  shop.git({"config", "uploadpack.allowFilter", "true"});
  shop.drift();
  shop.commit();
  for (const char* option : {"--depth=1", "--filter=blob:none"}) {
    const GitRepo clone(shop, {option});
    const std::string objects = clone.git({"count-objects", "-v"});
    EXPECT_THAT(places_of(stale_in(clone)), ElementsAre("command AGENTS.md:3", "version AGENTS.md:4")) << option;
    EXPECT_THAT(codes_in(clone), Contains("history_not_searched"));
    EXPECT_EQ(clone.git({"count-objects", "-v"}), objects);
  }
}

TEST(History, LeavesAManifestUnfetchedAndSaysSo) {
  const Shop shop;
  shop.git({"config", "uploadpack.allowFilter", "true"});
  const GitRepo clone(shop, {"--filter=blob:none", "--no-checkout"});
  run_rcg(clone, {"rules", "--rev", "HEAD"});
  const std::string objects = clone.git({"count-objects", "-v"});
  EXPECT_THAT(codes_in(clone, {"check", "--rev", "HEAD"}), Contains("unreadable_manifest"));
  EXPECT_EQ(clone.git({"count-objects", "-v"}), objects);
}

TEST(History, AndManifestsAreReadOnce) {
  const Shop shop;
  shop.drift();
  shop.commit();
  const auto work = [&] { return run_rcg(shop, {"check", "--stats"}).err; };
  EXPECT_THAT(work(), AllOf(HasSubstr("manifests_read: 3"), HasSubstr("commits_searched: 2")));
  shop.write("src/other.ts", "edited\n");
  EXPECT_THAT(work(), AllOf(HasSubstr("manifests_read: 0"), HasSubstr("commits_searched: 0")));
  shop.commit();
  EXPECT_THAT(work(), AllOf(HasSubstr("manifests_read: 0"), HasSubstr("commits_searched: 3")));
}

TEST(Manifests, ThatDoNotParseGiveANoteAndNoGuess) {
  const Shop shop;
  shop.write("package.json", "{\"scripts\": ");
  shop.write("CLAUDE.md", "- Run `npm run build`.\n");
  EXPECT_THAT(codes_in(shop), ElementsAre("unreadable_manifest"));
}

TEST(DefaultBranch, MustExist) {
  const Shop shop;
  shop.write("CLAUDE.md", "- The default branch is `trunk`.\n");
  EXPECT_THAT(places_of(stale_in(shop)), ElementsAre("setting CLAUDE.md:1"));
  shop.git({"branch", "trunk"});
  EXPECT_THAT(stale_in(shop), IsEmpty());
}

TEST(Change, IsToldWhatItMakesFalseThoughItTouchesNoRule) {
  const Shop shop;
  shop.drift();
  EXPECT_THAT(places_of(stale_in(shop, {"diff", "HEAD"})), kAllFive);
  shop.git({"add", "."});
  EXPECT_THAT(places_of(stale_in(shop, {"diff", "--staged"})), kAllFive);
  shop.commit();
  const json found = stale_in(shop, {"diff", "HEAD~..HEAD"});
  EXPECT_THAT(places_of(found), kAllFive);
  EXPECT_THAT(each(found, "message"), testing::Each(HasSubstr("this change")));
  EXPECT_THAT(places_of(stale_in(shop, {"diff", "--merge", "HEAD~", "HEAD"})), kAllFive);
  shop.write("Makefile", "check:\n\teslint src\n");
  EXPECT_THAT(stale_in(shop, {"diff", "HEAD"}), IsEmpty());
}

TEST(Change, FailsForWhatWouldThenFailTheCheck) {
  const Shop shop;
  shop.write(".rcg/config.yaml", "fail_on: [missing_path]\n");
  shop.write("CLAUDE.md", "- Read `src/other.ts`.\n");
  shop.commit();
  shop.remove("src/other.ts");
  EXPECT_EQ(run_rcg(shop, {"diff", "HEAD"}).status, 1);
  EXPECT_EQ(run_rcg(shop, {"check"}).status, 1);
}

TEST(Hook, WarnsOfEachLossAndFailsIfSetTo) {
  const std::vector<std::pair<std::string, std::string>> edits{
      {"src/cart.ts", "addToCart"}, {"Makefile", "lint"}, {"go.mod", "1.22"}, {"src/mail/send.ts", "send.ts"}};
  for (const auto& [file, lost] : edits) {
    const Shop shop;
    shop.write(file, file == "go.mod" ? "go 1.25\n" : "all:\n");
    if (lost == "send.ts") shop.remove(file);
    shop.git({"add", "."});
    const ProcessResult warned = run_rcg(shop, {"hook", "run"});
    EXPECT_EQ(warned.status, 0);
    EXPECT_THAT(warned.err, AllOf(HasSubstr("AGENTS.md:"), HasSubstr(lost)));
    shop.write(".rcg/config.yaml", "diagnostics: {stale_fact: error, removed_path: error}\n");
    shop.git({"add", "."});
    EXPECT_EQ(run_rcg(shop, {"hook", "run"}).status, 1) << file;
  }
}

TEST(Hook, ReadsNoRuleForAChangeThatCannotMatter) {
  const Shop shop;
  shop.write("src/cart.ts", "export function addToCart(item) {}\n");
  shop.remove("src/other.ts");
  shop.git({"add", "."});
  EXPECT_THAT(run_rcg(shop, {"hook", "run", "--stats"}).err,
              AllOf(HasSubstr("files_parsed: 0"), HasSubstr("files_reused: 0")));
}

TEST(Contradiction, SaysWhichSideIsBorneOutAndWhichIsNewer) {
  const GitRepo repo;
  repo.write("package.json", "{}");
  repo.write("pnpm-lock.yaml", "");
  repo.write("AGENTS.md", "- Always use pnpm.\n");
  repo.commit();
  repo.write("AGENTS.md", "- Always use pnpm.\n- Always use yarn.\n");
  const std::string commit = repo.commit();
  const json report = json_of(repo, {"check"});
  const json& finding = report.at("findings").at(0);
  const json& backing = report.at("backing").at(0);
  EXPECT_EQ(backing.at("finding"), finding.at("id"));
  EXPECT_EQ(finding.at(backing.at("borne_out").get<std::string>()).at("line"), 1);
  EXPECT_EQ(backing.at("evidence").at("file"), "pnpm-lock.yaml");
  EXPECT_EQ(finding.at(backing.at("newer").get<std::string>()).at("line"), 2);
  EXPECT_EQ(backing.at("commit"), commit);
  EXPECT_THAT(run_rcg(repo, {"diff", "HEAD~..HEAD"}).out,
              AllOf(HasSubstr("pnpm-lock.yaml bears out AGENTS.md:1"), HasSubstr("AGENTS.md:2 is newer")));
}

}  // namespace
}  // namespace rcg::e2e
