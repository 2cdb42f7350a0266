#include "server/running_server.hpp"

#include <arpa/inet.h>
#include <sys/socket.h>

#include <array>

namespace rcg::e2e {
namespace {

ProcessSpec serve_command(const TempFolder& folder, std::vector<std::string> arguments, EnvChanges env) {
  arguments.insert(arguments.begin(), {RCG_BINARY, "serve", "--port", "0"});
  env.emplace("RCG_SERVE_TOKEN", std::nullopt);
  env.insert(harness::isolated_env().begin(), harness::isolated_env().end());
  return {arguments, folder.path(), env};
}

}  // namespace

RunningServer::RunningServer(const TempFolder& folder, std::vector<std::string> arguments, const EnvChanges& env)
    : process_(serve_command(folder, std::move(arguments), env)) {
  const std::string start = "http://127.0.0.1:";
  const std::optional<std::string> url = process_.read_line();
  if (!url) throw Error("the server did not start: " + process_.finish().err);
  if (!url->starts_with(start)) throw Error("the server is not on loopback: " + *url);
  port_ = url->substr(start.size());
}

Reply RunningServer::ask(const std::string& method, const std::string& target, const std::string& headers,
                         const std::string& body) const {
  std::string request = method + ' ' + target + " HTTP/1.1\r\n";
  if (!headers.starts_with("Host:")) request += "Host: 127.0.0.1:" + port_ + "\r\n";
  if (!body.empty()) request += "Content-Length: " + std::to_string(body.size()) + "\r\n";
  return exchange(request + headers + "\r\n" + body);
}

Reply RunningServer::exchange(const std::string& bytes) const {
  const Descriptor connection(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
  sockaddr_in address{.sin_family = AF_INET};
  address.sin_port = htons(std::stoi(port_));
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  if (connect(connection.get(), reinterpret_cast<sockaddr*>(&address), sizeof address) != 0) {
    throw Error("cannot connect to the server");
  }
  send(connection.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
  std::string text;
  std::array<char, 65536> chunk{};
  for (ssize_t count = 0; (count = recv(connection.get(), chunk.data(), chunk.size(), 0)) > 0;) {
    text.append(chunk.data(), count);
  }
  const std::size_t end = text.find("\r\n\r\n");
  if (end == std::string::npos) throw Error("the server sent no reply: " + text);
  return {std::stoi(text.substr(text.find(' '))), text.substr(0, end + 2), text.substr(end + 4)};
}

}  // namespace rcg::e2e
