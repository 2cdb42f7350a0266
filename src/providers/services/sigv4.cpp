#include "providers/services/sigv4.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <vector>

#include "rcg/support/encoding.hpp"
#include "rcg/support/text.hpp"

namespace rcg::providers {

void sign_v4(HttpRequest& request, const AwsCredentials& credentials, const std::string& region,
             const std::string& service, std::time_t now) {
  const Url url = parse_url(request.url);
  const std::string time = fmt::format("{:%Y%m%dT%H%M%SZ}", fmt::gmtime(now));
  request.headers["host"] = url.authority();
  request.headers["x-amz-date"] = time;
  if (!credentials.session_token.empty()) request.headers["x-amz-security-token"] = credentials.session_token;

  std::string header_lines;
  std::vector<std::string> names;
  for (const auto& [name, value] : request.headers) {
    header_lines += fmt::format("{}:{}\n", name, value);
    names.push_back(name);
  }
  // The path is encoded a second time.
  const std::string canonical =
      fmt::format("{}\n{}\n\n{}\n{}\n{}", request.body ? "POST" : "GET", percent_encode(url.path, "/"), header_lines,
                  join(names, ";"), sha256_hex(request.body.value_or("")));

  const std::string scope = fmt::format("{:.8}/{}/{}/aws4_request", time, region, service);
  std::string key = "AWS4" + credentials.secret;
  for (const std::string_view part : split(scope, '/')) key = hmac_sha256(key, part);
  const std::string signature =
      to_hex(hmac_sha256(key, fmt::format("AWS4-HMAC-SHA256\n{}\n{}\n{}", time, scope, sha256_hex(canonical))));
  request.headers["authorization"] = fmt::format("AWS4-HMAC-SHA256 Credential={}/{}, SignedHeaders={}, Signature={}",
                                                 credentials.key_id, scope, join(names, ";"), signature);
}

}  // namespace rcg::providers
