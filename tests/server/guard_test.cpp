#include <future>
#include <set>

#include "rcg/server/api.hpp"
#include "server/running_server.hpp"

namespace rcg::e2e {
namespace {

constexpr const char* kToken = "a-token-for-this-test";
constexpr const char* kEndless = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT max(i) FROM n";

class Guards : public testing::Test {
 protected:
  Guards() { folder.write("shop/AGENTS.md", kAlways); }

  TempFolder folder;
  const std::string shop = "/v1/repositories/shop/";
};

TEST_F(Guards, TheHostMustNameTheServer) {
  const RunningServer server(folder, {"shop"});
  for (const std::string host : {"localhost", "LOCALHOST:80", "127.0.0.1:7240", "[::1]:7240"}) {
    EXPECT_EQ(server.get("/health", "Host: " + host + "\r\n").status, 200) << host;
  }
  for (const std::string host : {"other.invalid", "localhost.other.invalid", "127.0.0.1.other.invalid:80",
                                 "localhost:80@other.invalid", "localhost\r\nHost: other.invalid", ""}) {
    EXPECT_EQ(server.get("/health", "Host: " + host + "\r\n").error(), "403 forbidden") << host;
  }
}

TEST_F(Guards, PagesOfOtherOriginsAreRefused) {
  const RunningServer server(folder, {"shop"});
  const std::string check = shop + "check";
  EXPECT_EQ(
      server.get(check, "Origin: http://127.0.0.1:" + server.port() + "\r\nSec-Fetch-Site: same-origin\r\n").status,
      200);
  for (const std::string header : {"Origin: https://other.invalid", "Origin: null", "Origin: http://127.0.0.1:1",
                                   "Sec-Fetch-Site: cross-site", "Sec-Fetch-Site: same-site"}) {
    const Reply reply = server.get(check, header + "\r\n");
    EXPECT_EQ(reply.error(), "403 forbidden") << header;
    EXPECT_THAT(reply.head, Not(HasSubstr("Access-Control")));
  }
}

TEST_F(Guards, TheBodyOfARefusedRequestIsNotTheNextRequest) {
  const RunningServer server(folder, {"shop"});
  const Reply reply =
      server.ask("PUT", "/health", "Origin: null\r\n", "GET /health HTTP/1.1\r\nHost: localhost\r\n\r\n");
  EXPECT_EQ(reply.error(), "403 forbidden");
  EXPECT_THAT(reply.head, HasSubstr("Connection: close"));
}

TEST_F(Guards, ATokenIsDemandedOfAllButHealth) {
  const RunningServer server(folder, {"shop", "--allow-host", "Rules.invalid"}, {{"RCG_SERVE_TOKEN", kToken}});
  const std::string token = kToken;
  EXPECT_EQ(server.get(shop + "check", "Host: rules.invalid:443\r\nAuthorization: bearer " + token + "\r\n").status,
            200);
  EXPECT_EQ(server.get("/health").status, 200);
  for (const std::string& target :
       std::vector<std::string>{shop + "check", "/v1/repositories", "/openapi.json", "/other"}) {
    EXPECT_EQ(server.get(target).error(), "401 unauthorized") << target;
  }
  for (const std::string& wrong : {"Bearer " + token + "x", "Bearer " + token.substr(0, 5),
                                   "Bearer x" + token.substr(1), "Basic " + token, std::string("Bearer")}) {
    const Reply reply = server.get(shop + "check", "Authorization: " + wrong + "\r\n");
    EXPECT_EQ(reply.error(), "401 unauthorized") << wrong;
    EXPECT_THAT(reply.head, HasSubstr("WWW-Authenticate: Bearer"));
  }
}

TEST_F(Guards, ServingOtherMachinesNeedsAToken) {
  server::Settings settings;
  for (const char* host : {"127.0.0.1", "127.8.9.10", "::1", "localhost"}) {
    settings.host = host;
    EXPECT_NO_THROW(server::Api(settings, std::nullopt)) << host;
  }
  for (const char* host : {"0.0.0.0", "::", "", "rules.invalid", "127.0.0.1.invalid"}) {
    settings.host = host;
    EXPECT_THROW(server::Api(settings, std::nullopt), Error) << host;
    EXPECT_THROW(server::Api(settings, "short"), Error) << host;
    EXPECT_NO_THROW(server::Api(settings, kToken)) << host;
  }
  const ProcessResult proxied =
      run_rcg(folder, {"serve", "--port=0", "--allow-host=rules.invalid"}, {{"RCG_SERVE_TOKEN", std::nullopt}});
  EXPECT_EQ(proxied.status, 2);
  EXPECT_THAT(proxied.err, HasSubstr("set RCG_SERVE_TOKEN"));
}

TEST_F(Guards, NothingOutsideItsRepositoriesIsServed) {
  folder.write("other/AGENTS.md", kNever);
  folder.symlink("shop/link", "../other");
  const RunningServer server(folder, {"shop"});
  for (const std::string name : {"other", "..", "shop%2F..%2Fother", "shop/../other", ""}) {
    EXPECT_EQ(server.get("/v1/repositories/" + name + "/check").error(), "404 not_found") << name;
  }
  for (const std::string& into : std::vector<std::string>{"../other/AGENTS.md", "../missing/AGENTS.md",
                                                          "link/AGENTS.md", folder.path() / "other/AGENTS.md"}) {
    const Reply reply = server.post(shop + "propose", {{"text", "Never deploy."}, {"into", into}});
    EXPECT_EQ(reply.error(), "422 cannot_answer") << into;
    EXPECT_THAT(reply.body, HasSubstr("is not a path in the repository"));
    EXPECT_EQ(server.get(shop + "explain?target=" + into).body, reply.body);
    EXPECT_EQ(server.get(shop + "classify?a=AGENTS.md:1&b=" + into + ":1").body, reply.body);
  }
}

TEST_F(Guards, TheBodyIsCappedHoweverItIsSent) {
  const RunningServer server(folder, {"shop", "--max-body", "100"});
  const std::string as_json = "Content-Type: application/json\r\n";
  const auto padded = [](std::size_t size) { return '{' + std::string(size - 2, ' ') + '}'; };
  const auto chunked = [&](const std::string& chunks) {
    return server.exchange("POST " + shop + "ingest HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n" +
                           as_json + "\r\n" + chunks + "0\r\n\r\n");
  };
  EXPECT_EQ(server.ask("POST", shop + "ingest", as_json, padded(100)).status, 200);
  EXPECT_EQ(server.ask("POST", shop + "ingest", as_json, padded(101)).error(), "413 too_large");
  const std::string chunk = "40\r\n" + padded(64) + "\r\n";
  EXPECT_EQ(chunked(chunk).status, 200);
  EXPECT_EQ(chunked(chunk + chunk).error(), "413 too_large");
  const std::string zipped = harness::run({"gzip"}, folder.path(), {}, padded(5000)).out;
  ASSERT_LT(zipped.size(), 100);
  EXPECT_EQ(server.ask("POST", shop + "ingest", as_json + "Content-Encoding: gzip\r\n", zipped).error(),
            "413 too_large");
}

TEST_F(Guards, ABodyThatNeverComesIsGivenUp) {
  const RunningServer server(folder, {"shop"});
  EXPECT_EQ(server.ask("POST", shop + "ingest", "Content-Length: 2\r\n").error(), "408 request_timeout");
}

TEST_F(Guards, WorkEndsAtTheTimeLimitAndWaitingDoesToo) {
  const RunningServer server(folder, {"shop", "--timeout", "1", "--jobs", "1"});
  std::vector<std::future<Reply>> replies(5);
  for (auto& reply : replies) {
    reply = std::async(std::launch::async, [&] { return server.post(shop + "query", {{"sql", kEndless}}); });
  }
  std::set<std::string> errors;
  for (auto& reply : replies) errors.insert(reply.get().error());
  EXPECT_THAT(errors, ElementsAre("503 busy", "504 time_limit"));
  EXPECT_NE(server.get(shop + "rules").status, 503);
}

}  // namespace
}  // namespace rcg::e2e
