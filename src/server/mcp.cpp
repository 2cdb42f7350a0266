#include "rcg/server/mcp.hpp"

#include <array>
#include <istream>
#include <limits>
#include <optional>
#include <ostream>
#include <vector>

#include "rcg/support/text.hpp"
#include "server/arguments.hpp"
#include "server/mcp_tools.hpp"

namespace rcg::server {
namespace {

// Each request names its version and stands alone.
constexpr std::array<std::string_view, 1> kStatelessVersions{"2026-07-28"};
// A session opens with `initialize`. The newest is first.
constexpr std::array<std::string_view, 4> kSessionVersions{"2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"};

constexpr const char* kVersionKey = "io.modelcontextprotocol/protocolVersion";
constexpr const char* kCapabilitiesKey = "io.modelcontextprotocol/clientCapabilities";
constexpr const char* kServerInfoKey = "io.modelcontextprotocol/serverInfo";
constexpr std::size_t kLongestLine = std::size_t{1} << 20;

enum Code {
  parse_error = -32700,
  invalid_request = -32600,
  method_not_found = -32601,
  invalid_params = -32602,
  unsupported_version = -32022,
};

struct ProtocolError : std::runtime_error {
  ProtocolError(Code error_code, const std::string& message, Json details = {})
      : std::runtime_error(message), code(error_code), data(std::move(details)) {}

  Code code;
  Json data;
};

Json member(const Json& object, const char* name) { return object.contains(name) ? object.at(name) : Json(); }

Json error_reply(const Json& id, const ProtocolError& error) {
  Json reply{{"jsonrpc", "2.0"}, {"id", id}, {"error", {{"code", error.code}, {"message", error.what()}}}};
  // MCP, unlike JSON-RPC, allows no null here.
  if (id.is_null()) reply.erase("id");
  if (!error.data.is_null()) reply["error"]["data"] = error.data;
  return reply;
}

Json server_info() { return {{"name", "rcg"}, {"version", RCG_VERSION}}; }

Json offer() { return {{"capabilities", {{"tools", Json::object()}}}, {"instructions", kInstructions}}; }

void check_stateless(const Json& meta) {
  const Json version = member(meta, kVersionKey);
  if (version.is_string() && !contains(kStatelessVersions, version.get<std::string>())) {
    throw ProtocolError(unsupported_version, "unsupported protocol version",
                        {{"supported", kStatelessVersions}, {"requested", version}});
  }
  if (!version.is_string() || !member(meta, kCapabilitiesKey).is_object()) {
    throw ProtocolError(invalid_params, std::string("params._meta must hold ") + kVersionKey + " and " +
                                            kCapabilitiesKey + ", unless the session opens with `initialize`");
  }
}

class Connection {
 public:
  Connection(const std::string& folder, const Workers& workers) : folder_(folder), workers_(workers) {}

  // Null if there is nothing to say.
  Json reply_to_line(std::string_view line) {
    Json message;
    try {
      message = parse_request(line);
    } catch (const BadRequest& error) {
      return error_reply(nullptr, {parse_error, error.what()});
    }
    if (!message.is_array() || message.empty()) return reply_to(message);
    // A batch, as version 2025-03-26 allows.
    Json replies;
    for (const Json& each : message) {
      if (Json reply = reply_to(each); !reply.is_null()) replies.push_back(std::move(reply));
    }
    return replies;
  }

 private:
  Json reply_to(const Json& message) {
    const Json method = member(message, "method");
    const bool is_reply = method.is_null() && (message.contains("result") || message.contains("error"));
    if (is_reply || (method.is_string() && !message.contains("id"))) return nullptr;
    const Json id = member(message, "id");
    const bool has_id = id.is_string() || id.is_number();
    if (!has_id || !method.is_string() || member(message, "jsonrpc") != "2.0") {
      return error_reply(has_id ? id : Json(), {invalid_request, "this is not a JSON-RPC 2.0 request"});
    }
    try {
      return {{"jsonrpc", "2.0"}, {"id", id}, {"result", result_of(method, member(message, "params"))}};
    } catch (const ProtocolError& error) {
      return error_reply(id, error);
    }
  }

  Json result_of(const std::string& method, const Json& params) {
    if (method == "initialize") return initialize(member(params, "protocolVersion"));
    const Json meta = member(params, "_meta");
    if (!meta.contains(kVersionKey) && method != "server/discover") {
      if (method == "ping") return Json::object();
      if (in_session_) return tool_result(method, params);
    }
    check_stateless(meta);
    Json result = method == "server/discover" ? offer() : tool_result(method, params);
    if (method == "server/discover") result["supportedVersions"] = kStatelessVersions;
    if (method != "tools/call") result.update({{"ttlMs", 0}, {"cacheScope", "private"}});
    result["resultType"] = "complete";
    result["_meta"][kServerInfoKey] = server_info();
    return result;
  }

  Json initialize(const Json& version) {
    if (!version.is_string()) throw ProtocolError(invalid_params, "params.protocolVersion is missing");
    in_session_ = true;
    Json result = offer();
    result["protocolVersion"] =
        contains(kSessionVersions, version.get<std::string>()) ? version : Json(kSessionVersions[0]);
    result["serverInfo"] = server_info();
    return result;
  }

  Json tool_result(const std::string& method, const Json& params) const {
    if (method == "tools/list") return {{"tools", tool_list()}};
    if (method != "tools/call") throw ProtocolError(method_not_found, "unknown method: " + method);
    const Json name = member(params, "name");
    const Operation* tool = name.is_string() ? find_operation(name.get<std::string>()) : nullptr;
    if (tool == nullptr || !tool->is_tool) throw ProtocolError(invalid_params, "unknown tool: " + compact_json(name));
    const Json arguments = member(params, "arguments");
    return call_tool(*tool, arguments.is_null() ? Json::object() : arguments, folder_, workers_);
  }

  const std::string& folder_;
  const Workers& workers_;
  bool in_session_ = false;
};

}  // namespace

void serve_mcp(std::istream& in, std::ostream& out, const std::string& folder, const Workers& workers) {
  Connection connection(folder, workers);
  std::vector<char> buffer(kLongestLine + 1);
  while (out && in.peek() != std::istream::traits_type::eof()) {
    Json reply;
    if (in.getline(buffer.data(), static_cast<std::streamsize>(buffer.size()))) {
      const std::string_view line = trim({buffer.data(), static_cast<std::size_t>(in.gcount()) - (in.eof() ? 0 : 1)});
      if (!line.empty()) reply = connection.reply_to_line(line);
    } else {
      in.clear();
      in.ignore(std::numeric_limits<std::streamsize>::max(), '\n');
      reply = error_reply(nullptr, {invalid_request, "the message is longer than 1 MiB"});
    }
    if (!reply.is_null()) out << compact_json(reply) << '\n' << std::flush;
  }
}

}  // namespace rcg::server
