#include <future>

#include "server/running_server.hpp"

namespace rcg::e2e {
namespace {

class Routes : public testing::Test {
 protected:
  Routes() {
    repo.write("AGENTS.md", std::string(kAlways) + kHarmless);
    repo.commit();
    repo.write("CLAUDE.md", kNever);
    repo.commit();
  }

  std::string printed(const std::vector<std::string>& arguments) const { return run_rcg(repo, arguments).out; }

  GitRepo repo;
  const RunningServer server{repo, {"shop=."}};
  const std::string shop = "/v1/repositories/shop/";
};

TEST_F(Routes, GiveWhatTheCommandsPrint) {
  repo.write("AGENTS.md", kHarmless);
  repo.git({"add", "."});
  repo.write("GEMINI.md", kAlways);
  const std::vector<std::pair<std::string, std::vector<std::string>>> mirrors{
      {"check", {"check", "--format=json"}},
      {"check?staged=true", {"check", "--staged", "--format=json"}},
      {"check?staged=false&rev=HEAD~1&min_score=0.25", {"check", "--rev=HEAD~1", "--min-score=0.25", "--format=json"}},
      {"check?format=sarif&precedence=strict", {"check", "--format=sarif", "--precedence=strict"}},
      {"diff?range=HEAD~1..HEAD&policy_from=base", {"diff", "HEAD~1..HEAD", "--policy-from=base", "--format=json"}},
      {"diff?staged=true&format=markdown", {"diff", "--staged", "--format=markdown"}},
      {"score?rev=HEAD&agent=codex", {"score", "--rev=HEAD", "--agent=codex", "--format=json"}},
      {"rules?format=text", {"rules"}},
      {"explain?target=src/a.ts&task=commit+the+lockfile&agent=claude&rev=HEAD",
       {"explain", "commit the lockfile", "--target=src/a.ts", "--agent=claude", "--rev=HEAD", "--format=json"}},
      {"explain?target=.&format=text", {"explain", "--target=."}},
      {"classify?a=GEMINI.md:1&b=CLAUDE.md:1&target=a.ts",
       {"classify", "GEMINI.md:1", "CLAUDE.md:1", "--target=a.ts", "--format=json"}},
      {"classify?a=CLAUDE.md:1&b=web/CLAUDE.md&b_text=Commit+the+lockfile.",
       {"classify", "CLAUDE.md:1", "--rule=web/CLAUDE.md=Commit the lockfile.", "--format=json"}},
      {"report?since=HEAD~1&target=a.ts", {"report", "--html", "--since=HEAD~1", "--target=a.ts", "--repository=shop"}},
      {"export", {"graph", "export", "--format=json", "--repository=shop"}},
      {"export?format=mermaid&conflicts=true", {"graph", "export", "--conflicts", "--repository=shop"}},
  };
  for (const auto& [route, command] : mirrors) {
    const Reply reply = server.get(shop + route);
    EXPECT_EQ(reply.status, 200) << route;
    EXPECT_EQ(reply.body, printed(command)) << route;
  }
  EXPECT_EQ(server.post(shop + "ingest", {{"range", "HEAD"}}).body,
            printed({"ingest", "--range=HEAD", "--format=json"}));
  EXPECT_EQ(server.ask("POST", shop + "ingest").body, printed({"ingest", "--format=json"}));
  EXPECT_EQ(server.post(shop + "propose", {{"text", "Never write docstrings."}, {"into", "AGENTS.md"}}).body,
            printed({"propose", "Never write docstrings.", "--into=AGENTS.md", "--format=json"}));
  EXPECT_EQ(server.post(shop + "query", {{"sql", "SELECT * FROM commits"}, {"history", "HEAD"}, {"rev", nullptr}}).body,
            printed({"query", "SELECT * FROM commits", "--history=HEAD", "--format=json"}));
}

TEST_F(Routes, AreThoseOfTheDescription) {
  const json description = server.get("/openapi.json").parsed();
  EXPECT_EQ(description, json::parse(printed({"serve", "--openapi"})));
  const std::string reference = repo.read(RCG_SOURCE_DIR "/docs/reference/servers.md");
  for (const auto& path : description.at("paths").items()) {
    std::string target = path.key();
    if (target.find('{') != std::string::npos) target = shop + target.substr(target.rfind('/') + 1);
    EXPECT_THAT(reference, HasSubstr(target.substr(target.rfind('/') + 1) + '`'));
    for (const auto& [method, key] : {std::pair{"GET", "get"}, {"POST", "post"}, {"DELETE", "delete"}}) {
      const int status = server.ask(method, target).status;
      // A route that needs arguments has none here.
      EXPECT_EQ(status == 200 || status == 400, path.value().contains(key)) << method << ' ' << target;
      EXPECT_EQ(status == 405, !path.value().contains(key)) << method << ' ' << target;
    }
  }
}

TEST_F(Routes, NameTheMistakeInARequest) {
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"check?revision=HEAD", "unknown parameter 'revision'; choose from rev,"},
      {"check?staged=yes", "'staged' must be true or false"},
      {"check?staged=true&rev=HEAD", "give 'rev' or 'staged'"},
      {"check?rev=HEAD&rev=main", "given twice"},
      {"check?min_score=2", "between 0 and 1"},
      {"check?format=xml", "one of json, text"},
      {"check?rev=", "not empty"},
      {"check?rev=HEAD%00x", "without NUL"},
      {"check?rev=%FF", "UTF-8"},
      {"diff?range=--output", "not an option"},
  };
  for (const auto& [route, message] : mistakes) {
    const Reply reply = server.get(shop + route);
    EXPECT_EQ(reply.error(), "400 bad_request") << route;
    EXPECT_THAT(reply.body, HasSubstr(message));
  }
  const std::string as_json = "Content-Type: Application/JSON; charset=utf-8\r\n";
  for (const std::string& body :
       std::vector<std::string>{"{", "[]", "{}", R"({"sql": 1})", R"({"limit": 1e999})",
                                R"({"sql": "SELECT 1", "limit": -1})", std::string(100'000, '[')}) {
    EXPECT_EQ(server.ask("POST", shop + "query", as_json, body).error(), "400 bad_request") << body.substr(0, 40);
  }
  EXPECT_EQ(server.ask("POST", shop + "ingest?rev=HEAD").error(), "400 bad_request");
  for (const std::string type : {"text/plain", "multipart/form-data; boundary=x"}) {
    EXPECT_EQ(server.ask("POST", shop + "ingest", "Content-Type: " + type + "\r\n", "{}").error(),
              "415 unsupported_media_type");
  }
  EXPECT_EQ(server.get(shop + "accept").error(), "404 not_found");
  EXPECT_EQ(server.exchange("nonsense\r\n\r\n").error(), "400 bad_request");
  EXPECT_EQ(server.get('/' + std::string(9000, 'a')).error(), "414 bad_request");
}

TEST_F(Routes, PassOnWhyAJobCannotBeDone) {
  const Reply reply = server.get(shop + "check?rev=nowhere");
  EXPECT_EQ(reply.error(), "422 cannot_answer");
  EXPECT_THAT(reply.body, HasSubstr("nowhere"));
  EXPECT_EQ(server.post(shop + "query", {{"sql", "DELETE FROM rules"}}).error(), "422 cannot_answer");
}

TEST_F(Routes, SayInAHeaderWhatTheFormatCannot) {
  const Reply reply =
      server.post(shop + "query", {{"sql", "SELECT text FROM rules"}, {"limit", 1}, {"format", "text"}});
  EXPECT_THAT(reply.head,
              AllOf(HasSubstr("Rcg-Warning: \"the answer is cut off"), HasSubstr("text/plain"), HasSubstr("nosniff")));
}

TEST_F(Routes, SendTheWholeAnswerUncompressed) {
  const Reply reply = server.get("/openapi.json", "Range: bytes=0-9,0-9\r\nAccept-Encoding: br, gzip\r\n");
  EXPECT_EQ(reply.status, 200);
  EXPECT_EQ(reply.body, server.get("/openapi.json").body);
}

TEST_F(Routes, AnswerConcurrentRequestsOnAnEmptyStore) {
  const std::vector<std::string> revisions{"HEAD", "HEAD~1"};
  std::vector<std::future<Reply>> replies;
  for (std::size_t i = 0; i < 24; ++i) {
    replies.push_back(
        std::async(std::launch::async, [&, i] { return server.get(shop + "check?rev=" + revisions[i % 2]); }));
  }
  const std::vector expected{printed({"check", "--rev=HEAD", "--format=json", "--no-cache"}),
                             printed({"check", "--rev=HEAD~1", "--format=json", "--no-cache"})};
  ASSERT_NE(expected[0], expected[1]);
  for (std::size_t i = 0; i < replies.size(); ++i) EXPECT_EQ(replies[i].get().body, expected[i % 2]);
}

TEST(Serve, KeepsItsRepositoriesApart) {
  const GitRepo repo;
  repo.write("my api/AGENTS.md", std::string(kAlways) + kNever);
  repo.write("web/AGENTS.md", kHarmless);
  repo.commit();
  const GitRepo bare(repo, {"--bare"});
  const RunningServer server(repo, {"my api", "web/", "all=" + bare.path().string()});
  EXPECT_THAT(each(server.get("/v1/repositories").parsed()["repositories"], "name"),
              ElementsAre("my-api", "web", "all"));
  EXPECT_EQ(server.get("/v1/repositories/my-api/check").parsed()["status"], "fail");
  EXPECT_EQ(server.get("/v1/repositories/web/check?rev=HEAD").parsed()["rule_count"], 1);
  EXPECT_EQ(server.get("/v1/repositories/all/check?rev=HEAD").parsed()["rule_count"], 3);
}

TEST(Serve, SaysWhyItCannotStart) {
  const TempFolder folder;
  folder.write("a/rules/AGENTS.md", kAlways);
  folder.write("b/rules/AGENTS.md", kAlways);
  const RunningServer first(folder, {});
  const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
      {{"serve", "a/rules", "b/rules"}, "NAME=DIR"},
      {{"serve", "missing"}, "'missing' is not a folder"},
      {{"serve", "a/b=a"}, "cannot name a repository"},
      {{"serve", "--port", first.port()}, "Address already in use"},
  };
  for (const auto& [arguments, message] : cases) {
    const ProcessResult result = run_rcg(folder, arguments);
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.err, HasSubstr(message));
  }
}

TEST(Serve, AddsNoLibraryToOtherCommands) {
  const ProcessResult loaded = run_rcg(TempFolder(), {"--version"}, {{"LD_TRACE_LOADED_OBJECTS", "1"}});
  EXPECT_THAT(loaded.out, AllOf(HasSubstr("libc.so"), Not(HasSubstr("httplib")), Not(HasSubstr("brotli"))));
}

}  // namespace
}  // namespace rcg::e2e
