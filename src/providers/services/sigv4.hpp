#pragma once

#include <ctime>
#include <string>

#include "rcg/providers/http.hpp"

namespace rcg::providers {

struct AwsCredentials {
  std::string key_id;
  std::string secret;
  std::string session_token;
};

// Adds AWS's Signature Version 4 to a request without a query. libcurl 7.88 would sign a path with ':' wrongly.
void sign_v4(HttpRequest& request, const AwsCredentials& credentials, const std::string& region,
             const std::string& service, std::time_t now);

}  // namespace rcg::providers
