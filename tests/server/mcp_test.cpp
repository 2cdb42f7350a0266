#include "e2e/rcg.hpp"
#include "rcg/support/text.hpp"

namespace rcg::e2e {
namespace {

constexpr const char* kVersionField = "io.modelcontextprotocol/protocolVersion";

std::string request(const json& id, const std::string& method, const json& params = json::object()) {
  return json{{"jsonrpc", "2.0"}, {"id", id}, {"method", method}, {"params", params}}.dump() + '\n';
}

json stateless(json params = json::object(), const std::string& version = "2026-07-28") {
  params["_meta"] = {{kVersionField, version}, {"io.modelcontextprotocol/clientCapabilities", json::object()}};
  return params;
}

std::string opening(const std::string& version) { return request(0, "initialize", {{"protocolVersion", version}}); }

class Mcp : public testing::Test {
 protected:
  Mcp() { repo.write("AGENTS.md", kAlways); }

  std::vector<json> replies_to(const std::string& input) const {
    const ProcessResult result = harness::run({RCG_BINARY, "mcp"}, repo.path(), {}, input);
    EXPECT_EQ(result.status, 0) << result.err;
    std::vector<json> replies;
    for (const std::string_view line : split(result.out, '\n')) {
      if (!line.empty()) replies.push_back(json::parse(line));
    }
    return replies;
  }

  json call(const std::string& tool, const json& arguments) const {
    return replies_to(request(1, "tools/call", stateless({{"name", tool}, {"arguments", arguments}})))
        .at(0)
        .at("result");
  }

  GitRepo repo;
};

TEST_F(Mcp, ServesASessionThatOpensWithInitialize) {
  auto replies =
      replies_to(opening("2025-06-18") +
                 R"({"jsonrpc":"2.0","method":"notifications/initialized"})"
                 "\r\n\n" +
                 request("a", "ping") + request(2, "tools/list") + request(3, "tools/call", {{"name", "check"}}));
  ASSERT_EQ(replies.size(), 4);
  EXPECT_EQ(replies[0]["result"]["protocolVersion"], "2025-06-18");
  EXPECT_EQ(replies[0]["result"]["serverInfo"]["name"], "rcg");
  EXPECT_EQ(replies[1], json::parse(R"({"jsonrpc": "2.0", "id": "a", "result": {}})"));
  EXPECT_EQ(replies[2]["result"].size(), 1);
  EXPECT_EQ(replies[3]["result"]["content"][0]["text"], run_rcg(repo, {"check"}).out);
  EXPECT_EQ(replies_to(opening("1999-01-01")).at(0)["result"]["protocolVersion"], "2025-11-25");
}

TEST_F(Mcp, ServesRequestsThatStandAlone) {
  auto replies = replies_to(request(1, "tools/list", stateless()) + request(2, "server/discover", stateless()));
  for (json& reply : replies) {
    EXPECT_EQ(reply["result"]["resultType"], "complete");
    EXPECT_EQ(reply["result"]["cacheScope"], "private");
    EXPECT_EQ(reply["result"]["_meta"]["io.modelcontextprotocol/serverInfo"]["name"], "rcg");
  }
  EXPECT_THAT(replies.at(1)["result"]["supportedVersions"], ElementsAre("2026-07-28"));
  const std::string manual = repo.read(RCG_SOURCE_DIR "/docs/reference/servers.md");
  const std::vector<std::string> tools = each(replies[0]["result"]["tools"], "name");
  EXPECT_THAT(tools, AllOf(testing::Contains("propose"), Not(testing::Contains("ingest"))));
  for (const std::string& tool : tools) EXPECT_THAT(manual, HasSubstr("| `" + tool + "` |"));
}

TEST_F(Mcp, ReportsProtocolErrorsAndCarriesOn) {
  const std::vector<std::pair<std::string, int>> cases{
      {"{oops\n", -32700},
      {"\"\xFF\"\n", -32700},
      {std::string(100'000, '[') + '\n', -32700},
      {std::string(2'000'000, 'x') + '\n', -32600},
      {"7\n", -32600},
      {"[]\n", -32600},
      {request(nullptr, "ping"), -32600},
      {request(1, "tools/list"), -32602},
      {request(1, "tools/list", {{"_meta", {{kVersionField, "2026-07-28"}}}}), -32602},
      {request(1, "initialize", 5), -32602},
      {request(1, "ping", stateless()), -32601},
      {request(1, "tools/call", stateless({{"name", "ingest"}})), -32602},
      {request(1, "tools/list", stateless({}, "2099-01-01")), -32022},
  };
  std::string input;
  for (const auto& [line, code] : cases) input += line;
  input.pop_back();
  auto replies = replies_to(input);
  ASSERT_EQ(replies.size(), cases.size());
  for (std::size_t i = 0; i < cases.size(); ++i) EXPECT_EQ(replies[i]["error"]["code"], cases[i].second) << i;
  for (const json& reply : replies) EXPECT_FALSE(reply.value("id", json(0)).is_null()) << reply;
  EXPECT_EQ(replies.back()["error"]["data"],
            json::parse(R"({"supported": ["2026-07-28"], "requested": "2099-01-01"})"));
}

TEST_F(Mcp, AnswersABatch) {
  auto replies = replies_to(
      opening("2025-03-26") +
      R"([{"jsonrpc":"2.0","method":"notifications/initialized"},{"jsonrpc":"2.0","id":4,"method":"ping"}])");
  EXPECT_EQ(replies.at(1), json::parse(R"([{"jsonrpc": "2.0", "id": 4, "result": {}}])"));
}

TEST_F(Mcp, ChecksARuleWithoutWritingIt) {
  json result = call("propose", {{"text", kNever}, {"into", repo.path() / "CLAUDE.md"}, {"format", "json"}});
  EXPECT_EQ(result["isError"], false);
  EXPECT_EQ(result["structuredContent"], json_of(repo, {"propose", "Never commit the lockfile.", "--into=CLAUDE.md"}));
  EXPECT_EQ(result["structuredContent"]["status"], "fail");
  EXPECT_EQ(json::parse(result["content"][0]["text"].get<std::string>()), result["structuredContent"]);
  EXPECT_EQ(repo.git({"status", "--short"}), "?? AGENTS.md");
}

TEST_F(Mcp, TellsTheModelWhatWentWrong) {
  for (const auto& [arguments, message] : std::vector<std::pair<json, std::string>>{
           {{{"text", "Never deploy."}}, "'into' is missing"},
           {{{"text", "Never deploy."}, {"into", "../AGENTS.md"}}, "not a path in the repository"}}) {
    json result = call("propose", arguments);
    EXPECT_EQ(result["isError"], true);
    EXPECT_THAT(result["content"][0]["text"].get<std::string>(), HasSubstr(message));
  }
}

TEST_F(Mcp, SpellsOutInvisibleTextAndSaysWhenItCutsAnAnswer) {
  repo.write("CLAUDE.md", "- Never commit the \xE2\x80\x8Blockfile.\n");
  EXPECT_THAT(call("check", nullptr)["content"][0]["text"].get<std::string>(), HasSubstr("<U+200B>"));
  json result = call(
      "query",
      {{"sql", "WITH RECURSIVE n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n LIMIT 3000) SELECT i, text FROM n, rules"}});
  EXPECT_LT(result["content"][0]["text"].get<std::string>().size(), 61'000);
  EXPECT_THAT(result["content"][1]["text"].get<std::string>(), HasSubstr("cut off"));
}

}  // namespace
}  // namespace rcg::e2e
