#pragma once

#include <string>
#include <vector>

#include "e2e/rcg.hpp"

namespace rcg::e2e {

struct Reply {
  int status = 0;
  std::string head;
  std::string body;

  json parsed() const { return json::parse(body); }
  // "404 not_found"
  std::string error() const { return std::to_string(status) + ' ' + parsed().at("error").value("code", ""); }
};

// `rcg serve` on a free loopback port, until this object goes. Every request goes to that port.
class RunningServer {
 public:
  RunningServer(const TempFolder& folder, std::vector<std::string> arguments, const EnvChanges& env = {});

  // `headers` are whole lines. Host is added unless it is the first.
  Reply ask(const std::string& method, const std::string& target, const std::string& headers = "",
            const std::string& body = "") const;
  Reply get(const std::string& target, const std::string& headers = "") const { return ask("GET", target, headers); }
  Reply post(const std::string& target, const json& body) const {
    return ask("POST", target, "Content-Type: application/json\r\n", body.dump());
  }
  // Sends these bytes as they are, and reads until the server closes.
  Reply exchange(const std::string& bytes) const;

  const std::string& port() const { return port_; }

 private:
  Process process_;
  std::string port_;
};

}  // namespace rcg::e2e
