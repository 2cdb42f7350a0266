#pragma once

#include <fmt/format.h>

#include <map>

#include "e2e/rcg.hpp"
#include "rcg/support/text.hpp"

namespace rcg::e2e {

inline std::string framed(const std::string& body) {
  return fmt::format("Content-Length: {}\r\n\r\n{}", body.size(), body);
}

inline json position(int line, int character) { return {{"line", line}, {"character", character}}; }

inline json range(int line, int character, int end_line, int end_character) {
  return {{"start", position(line, character)}, {"end", position(end_line, end_character)}};
}

// An editor on the real `rcg lsp`. What it says is sent together, when it next waits for a reply.
class Client {
 public:
  // Files are named from `folder`. It is the workspace, unless `params` for `initialize` say otherwise.
  explicit Client(std::filesystem::path folder, json params = json::object())
      : server(
            {{RCG_BINARY, "lsp"}, "/", harness::isolated_env(), ProcessLimits{std::chrono::seconds(250), 1U << 28U}}),
        folder_(std::move(folder)) {
    params.emplace("rootUri", uri(""));
    capabilities = request("initialize", params).at("result").at("capabilities");
    notify("initialized", json::object());
  }

  std::string uri(const std::string& file) const { return "file://" + (folder_ / file).string(); }

  void notify(const std::string& method, const json& params) {
    server.write(framed(json{{"jsonrpc", "2.0"}, {"method", method}, {"params", params}}.dump()));
  }

  json request(const std::string& method, const json& params = json::object()) {
    server.write(framed(json{{"jsonrpc", "2.0"}, {"id", ++last_id_}, {"method", method}, {"params", params}}.dump()));
    json reply;
    while (!reply.contains("id") || reply["id"] != last_id_) reply = receive();
    return reply;
  }

  json receive() {
    const std::string header = server.read_line().value();
    EXPECT_TRUE(header.starts_with("Content-Length: ")) << header;
    EXPECT_EQ(trim(server.read_line().value()), "");
    json message = json::parse(server.read(std::stoul(header.substr(header.find(' ')))).value());
    received.push_back(message);
    if (message.value("method", "") == "textDocument/publishDiagnostics")
      shown_[message["params"]["uri"]] = message["params"]["diagnostics"];
    return message;
  }

  // A request is answered only after all that came before it.
  void settle() { request("$/nothing"); }

  void open(const std::string& file, const std::string& text) {
    texts[file] = text;
    notify("textDocument/didOpen", {{"textDocument", {{"uri", uri(file)}, {"version", ++version}, {"text", text}}}});
  }

  void type(const std::string& file, const std::string& text) {
    texts[file] = text;
    notify("textDocument/didChange", {{"textDocument", {{"uri", uri(file)}, {"version", ++version}}},
                                      {"contentChanges", json::array({{{"text", text}}})}});
  }

  void close(const std::string& file) {
    texts.erase(file);
    notify("textDocument/didClose", {{"textDocument", {{"uri", uri(file)}}}});
  }

  // Null if nothing was ever published for it.
  json shown(const std::string& file) {
    settle();
    return shown_[uri(file)];
  }

  std::vector<std::string> codes(const std::string& file) { return each(shown(file), "code"); }

  std::string hover(const std::string& file, int line, int character) {
    const json result =
        request("textDocument/hover", {{"textDocument", {{"uri", uri(file)}}}, {"position", position(line, character)}})
            .at("result");
    return result.is_null() ? "" : result.at("contents").at("value").get<std::string>();
  }

  json actions(const std::string& file, int line, const json& context = json::object()) {
    return request("textDocument/codeAction",
                   {{"textDocument", {{"uri", uri(file)}}}, {"range", range(line, 0, line, 0)}, {"context", context}})
        .at("result");
  }

  // Types the action's edits to an open file. Their columns must count bytes.
  void apply(const json& action, const std::string& file) {
    std::string text = texts.at(file);
    const auto offset_of = [&](const json& place) {
      std::size_t start = 0;
      for (int line = place.at("line"); line > 0; --line) start = text.find('\n', start) + 1;
      return start + place.at("character").get<std::size_t>();
    };
    json edits = action.at("edit").at("changes").at(uri(file));
    std::reverse(edits.begin(), edits.end());
    for (const json& edit : edits) {
      const std::size_t start = offset_of(edit["range"]["start"]);
      text.replace(start, offset_of(edit["range"]["end"]) - start, edit["newText"].get<std::string>());
    }
    type(file, text);
  }

  Process server;
  json capabilities;
  std::vector<json> received;
  std::map<std::string, std::string> texts;  // of the open files
  int version = 0;

 private:
  std::filesystem::path folder_;
  std::map<std::string, json> shown_;
  int last_id_ = 0;
};

inline json counting_bytes() {
  return {{"capabilities", {{"general", {{"positionEncodings", json::array({"utf-8"})}}}}}};
}

// Its AGENTS.md says to commit the lockfile, and its CLAUDE.md is harmless.
struct Shop : GitRepo {
  Shop() {
    write("AGENTS.md", kAlways);
    write("CLAUDE.md", kHarmless);
    commit();
  }
};

}  // namespace rcg::e2e
