#include "server/guard.hpp"

#include <arpa/inet.h>
#include <fmt/format.h>
#include <nettle/memops.h>

#include <algorithm>

#include "rcg/support/error.hpp"
#include "rcg/support/text.hpp"

namespace rcg::server {
namespace {

constexpr std::size_t kShortestToken = 16;

bool is_loopback(const std::string& host) {
  in_addr four{};
  in6_addr six{};
  if (inet_pton(AF_INET, host.c_str(), &four) == 1) return ntohl(four.s_addr) >> 24 == IN_LOOPBACKNET;
  if (inet_pton(AF_INET6, host.c_str(), &six) == 1) return IN6_IS_ADDR_LOOPBACK(&six);
  return host == "localhost";
}

// "[::1]:80" gives "::1", and "Example.org:80" gives "example.org".
std::string host_name(std::string_view authority) {
  const std::size_t last = authority.find_last_not_of("0123456789");
  if (last != std::string_view::npos && authority[last] == ':') authority = authority.substr(0, last);
  if (authority.starts_with('[') && authority.ends_with(']')) authority = authority.substr(1, authority.size() - 2);
  return ascii_lower(authority);
}

bool is_own_name(const std::string& name, const Request& request, const Settings& settings) {
  const auto is_same = [&](const std::string& allowed) {
    return name == ascii_lower(allowed) || name == host_name(allowed);
  };
  // A socket for both families shows an IPv4 address as ::ffff:A.B.C.D.
  const bool is_address = name == request.local_address || "::ffff:" + name == request.local_address;
  return !name.empty() && (is_loopback(name) || is_address || name == ascii_lower(settings.host) ||
                           std::ranges::any_of(settings.allowed_hosts, is_same));
}

}  // namespace

void demand_token_for(const Settings& settings, const std::optional<std::string>& token) {
  if (token) {
    const auto is_visible = [](char c) { return c > ' ' && c <= '~' && c != '%'; };
    if (token->size() >= kShortestToken && std::ranges::all_of(*token, is_visible)) return;
    throw Error(
        fmt::format("{} must be at least {} ASCII characters, without spaces or '%'", kTokenVariable, kShortestToken));
  }
  const auto is_local = [](const std::string& name) { return is_loopback(name) || is_loopback(host_name(name)); };
  const auto outside = std::ranges::find_if_not(settings.allowed_hosts, is_local);
  if (is_loopback(settings.host) && outside == settings.allowed_hosts.end()) return;
  throw Error(fmt::format("other machines can reach '{}', so clients need a token: set {} to a secret",
                          is_loopback(settings.host) ? *outside : settings.host, kTokenVariable));
}

std::optional<Response> refuse_other_sites(const Request& request, const Settings& settings) {
  const std::string host = ascii_lower(request.header("host"));
  if (request.headers.count("host") != 1 || !is_own_name(host_name(host), request, settings)) {
    return refusal(403, "the Host header does not name this server; `rcg serve --allow-host NAME` adds a name");
  }
  const std::string origin = ascii_lower(request.header("origin"));
  const bool other_origin =
      request.headers.contains("origin") && origin != "http://" + host && origin != "https://" + host;
  // For an image or a script, a browser sends no Origin.
  if (other_origin || request.header("sec-fetch-site").ends_with("-site")) {
    return refusal(403, "requests from pages of another origin are refused");
  }
  return std::nullopt;
}

std::optional<Response> refuse_without_token(const Request& request, const std::optional<std::string>& token) {
  if (!token) return std::nullopt;
  const std::string authorization = request.header("authorization");
  const std::vector<std::string_view> words = split_words(authorization);
  if (words.size() == 2 && ascii_lower(words[0]) == "bearer" && words[1].size() == token->size() &&
      memeql_sec(words[1].data(), token->data(), token->size()) != 0) {
    return std::nullopt;
  }
  Response response = refusal(401, "send the server's token in the header `Authorization: Bearer TOKEN`");
  response.headers.emplace("WWW-Authenticate", "Bearer");
  return response;
}

}  // namespace rcg::server
