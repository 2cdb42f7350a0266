#include "lsp/client.hpp"

namespace rcg::e2e {
namespace {

TEST(LspProtocol, ExitsWithZeroOnlyAfterShutdown) {
  const TempFolder folder;
  for (const bool is_shut_down : {false, true}) {
    for (const bool says_exit : {false, true}) {
      Client client(folder.path());
      if (is_shut_down) {
        EXPECT_EQ(client.request("shutdown").at("result"), nullptr);
        EXPECT_EQ(client.request("textDocument/hover").at("error").at("code"), -32600);
      }
      if (says_exit) client.notify("exit", nullptr);
      const ProcessResult result = client.server.finish();
      EXPECT_EQ(result.status, is_shut_down ? 0 : 1);
      EXPECT_EQ(result.out + result.err, "");
    }
  }
}

TEST(LspProtocol, RefusesRequestsBeforeInitialize) {
  const TempFolder folder;
  const ProcessResult result = harness::run({RCG_BINARY, "lsp", "--stdio"}, folder.path(), {},
                                            framed(R"({"jsonrpc": "2.0", "id": "a", "method": "shutdown"})"));
  EXPECT_THAT(result.out, AllOf(HasSubstr("-32002"), HasSubstr(R"("id":"a")")));
  EXPECT_EQ(result.status, 1);
}

TEST(LspProtocol, GoesOnAfterMalformedMessages) {
  const Shop repo;
  Client client(repo.path());
  const std::pair<std::string, int> cases[] = {
      {framed("{not json"), -32700},
      {framed("\"\xFF\""), -32700},
      {framed(""), -32700},
      {"Content-Length: many\r\n\r\n{}", -32700},
      {"Content-Length: -1\r\n\r\n", -32700},
      {"Content-Length: 2\r\n\r\n{\"a\": 1}", -32700},
      {framed(std::string(20'000, '[') + std::string(20'000, ']')), -32600},
      {framed("7"), -32600},
      {framed(R"({"id": 90, "method": 7})"), -32600},
      {framed(R"({"id": 91, "method": "initialize"})"), -32600},
      {framed(R"({"id": 92, "method": "no/such"})"), -32601},
      {framed(R"({"id": 93, "method": "textDocument/hover", "params": {"textDocument": 7}})"), -32602},
      {framed(R"({"id": 94, "method": "textDocument/hover"})") +
           framed(R"({"method": "$/cancelRequest", "params": {"id": 94}})"),
       -32800},
  };
  for (const auto& [bytes, code] : cases) {
    client.server.write(bytes);
    EXPECT_EQ(client.receive().at("error").at("code"), code) << bytes.substr(0, 80);
  }
  client.notify("textDocument/didOpen", {{"textDocument", {{"uri", client.uri("CLAUDE.md")}}}});
  EXPECT_EQ(client.receive().at("method"), "window/logMessage");
  client.notify("no/such", 7);
  client.type("never-opened.md", kNever);
  client.open("CLAUDE.md", kNever);
  EXPECT_THAT(client.codes("CLAUDE.md"), ElementsAre("opposite_orders"));
  EXPECT_EQ(client.hover("CLAUDE.md", 1'000'000, -5), "");
}

TEST(LspProtocol, AnswersABurstOfEditsOnce) {
  const Shop repo;
  Client client(repo.path());
  client.open("CLAUDE.md", kHarmless);
  client.settle();
  client.received.clear();
  // Few enough to be one write to the pipe.
  for (int i = 0; i < 10; ++i) client.type("CLAUDE.md", i % 2 == 0 ? kHarmless : kNever);
  client.settle();
  ASSERT_EQ(client.received.size(), 3U);
  EXPECT_EQ(client.received[1]["params"]["version"], client.version);
  EXPECT_EQ(client.received[1]["params"]["diagnostics"].size(), 1U);
}

}  // namespace
}  // namespace rcg::e2e
