#include "rcg/lsp/server.hpp"

#include <algorithm>
#include <stdexcept>

#include "lsp/actions.hpp"
#include "lsp/editor.hpp"
#include "lsp/hover.hpp"
#include "rcg/support/escape.hpp"

namespace rcg::lsp {
namespace {

// How often the disk is looked at while the editor is silent.
constexpr std::chrono::milliseconds kPause{1000};

enum class Code {
  parse_error = -32700,
  invalid_request = -32600,
  method_not_found = -32601,
  invalid_params = -32602,
  internal_error = -32603,
  not_initialized = -32002,
  cancelled = -32800,
};

struct Refusal : std::runtime_error {
  Refusal(Code error_code, const std::string& message) : std::runtime_error(message), code(error_code) {}

  Code code;
};

// Null if it is not there.
const Json& part_of(const Json& message, const char* pointer) {
  static const Json none;
  const Json::json_pointer path(pointer);
  return message.contains(path) ? message.at(path) : none;
}

bool lists(const Json& list, const char* word) {
  return list.is_array() && std::find(list.begin(), list.end(), word) != list.end();
}

bool is_id(const Json& id) { return id.is_string() || id.is_number(); }

class Server {
 public:
  bool run() {
    Channel channel;
    while (!channel.has_ended()) {
      const std::vector<Json> messages = channel.receive(kPause);
      cancelled_.clear();
      for (const Json& message : messages) {
        const Json& id = part_of(message, "/params/id");
        if (part_of(message, "/method") == "$/cancelRequest" && is_id(id)) cancelled_.insert(id);
      }
      for (const Json& message : messages) {
        if (part_of(message, "/method") == "exit") return is_shut_down_;
        handle(message);
      }
      if (editor_) editor_->catch_up();
    }
    return is_shut_down_;
  }

 private:
  void handle(const Json& message) {
    const Json& method = part_of(message, "/method");
    const Json& id = part_of(message, "/id");
    const bool is_notification = method.is_string() && !message.contains("id");
    const auto refuse = [&](Code code, const std::string& why) {
      if (is_notification) {
        const std::string text = one_line("rcg ignored " + method.get<std::string>() + ": " + why);
        Channel::send({{"method", "window/logMessage"}, {"params", {{"type", 1}, {"message", text}}}});
      } else {
        Channel::send({{"id", is_id(id) ? id : Json()}, {"error", {{"code", code}, {"message", why}}}});
      }
    };
    try {
      if (message.is_discarded()) throw Refusal(Code::parse_error, "this is not JSON of a stated length, up to 64 MiB");
      if (is_notification) {
        if (editor_) take_note(*editor_, method.get<std::string>(), part_of(message, "/params"));
      } else if (method.is_string() && is_id(id)) {
        if (cancelled_.contains(id)) throw Refusal(Code::cancelled, "cancelled");
        Json result = answer(method.get<std::string>(), part_of(message, "/params"));
        Channel::send({{"id", id}, {"result", std::move(result)}});
      } else if (!message.contains("result") && !message.contains("error")) {
        throw Refusal(Code::invalid_request, "this is not a JSON-RPC 2.0 request");
      }
    } catch (const Refusal& refusal) {
      refuse(refusal.code, refusal.what());
    } catch (const Json::exception& error) {
      refuse(Code::invalid_params, error.what());
    } catch (const std::runtime_error& error) {
      refuse(Code::internal_error, error.what());
    }
  }

  static void take_note(Editor& editor, const std::string& method, const Json& params) {
    if (method == "textDocument/didOpen") editor.open(params);
    if (method == "textDocument/didChange") editor.change(params);
    if (method == "textDocument/didClose") editor.close(params);
    if (method == "textDocument/didSave") editor.save(params);
    if (method == "workspace/didChangeWatchedFiles") editor.note_change_on_disk();
    if (method == "workspace/didChangeWorkspaceFolders")
      editor.change_folders(part_of(params, "/event/added"), part_of(params, "/event/removed"));
  }

  Json answer(const std::string& method, const Json& params) {
    if (is_shut_down_) throw Refusal(Code::invalid_request, "the server has been shut down");
    if (method == "initialize") return initialize(params);
    if (!editor_) throw Refusal(Code::not_initialized, "the first request must be `initialize`");
    editor_->catch_up();
    if (method == "shutdown") {
      is_shut_down_ = true;
      editor_.reset();
      return nullptr;
    }
    const bool is_hover = method == "textDocument/hover";
    if (!is_hover && method != "textDocument/codeAction")
      throw Refusal(Code::method_not_found, "unknown method: " + method);
    const auto checked = editor_->find(params.at("textDocument").at("uri").get<std::string>());
    if (!checked) return is_hover ? Json() : Json::array();
    return is_hover ? hover_at(checked->view, checked->path, params.at("position"), markup_)
                    : actions_for(checked->view, checked->path, checked->problems, params);
  }

  Json initialize(const Json& params) {
    if (editor_) throw Refusal(Code::invalid_request, "the server is initialized already");
    const bool has_utf8 = lists(part_of(params, "/capabilities/general/positionEncodings"), "utf-8");
    const Json& formats = part_of(params, "/capabilities/textDocument/hover/contentFormat");
    markup_ = formats.is_array() && !lists(formats, "markdown") ? Markup::plain : Markup::markdown;
    Editor editor(has_utf8 ? Encoding::utf8 : Encoding::utf16);
    editor.change_folders(part_of(params, "/workspaceFolders"), {});
    if (const Json& root = part_of(params, "/rootUri"); root.is_string())
      editor.change_folders(Json::array({{{"uri", root}}}), {});
    editor_ = std::move(editor);
    return {{"capabilities",
             {{"positionEncoding", has_utf8 ? "utf-8" : "utf-16"},
              {"textDocumentSync", {{"openClose", true}, {"change", 1}, {"save", true}}},
              {"hoverProvider", true},
              {"codeActionProvider", {{"codeActionKinds", Json::array({kQuickFix, kFixAll})}}},
              {"workspace", {{"workspaceFolders", {{"supported", true}, {"changeNotifications", true}}}}}}},
            {"serverInfo", {{"name", "rcg"}, {"version", RCG_VERSION}}}};
  }

  std::optional<Editor> editor_;  // between `initialize` and `shutdown`
  Markup markup_ = Markup::markdown;
  std::set<Json> cancelled_;
  bool is_shut_down_ = false;
};

}  // namespace

bool serve() { return Server().run(); }

}  // namespace rcg::lsp
