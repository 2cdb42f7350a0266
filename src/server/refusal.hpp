#pragma once

#include <array>
#include <string_view>

namespace rcg::server {

struct Refusal {
  int status;
  std::string_view code;  // a contract
  std::string_view meaning;
};

inline constexpr std::array kRefusals{
    Refusal{400, "bad_request", "A parameter is missing, unknown or wrong, or the request cannot be read"},
    Refusal{401, "unauthorized", "The token is missing or wrong"},
    Refusal{403, "forbidden", "The Host or Origin is not this server's"},
    Refusal{404, "not_found", "There is no such route or repository"},
    Refusal{405, "method_not_allowed", "The route takes another method"},
    Refusal{408, "request_timeout", "The body did not arrive in time"},
    Refusal{413, "too_large", "The body is over the limit"},
    Refusal{415, "unsupported_media_type", "The body is not JSON"},
    Refusal{422, "cannot_answer", "rcg could not do the job: a wrong revision, path, query or configuration, say"},
    Refusal{500, "internal_error", "rcg itself failed"},
    Refusal{503, "busy", "No worker became free within the time limit"},
    Refusal{504, "time_limit", "The work was stopped at the time limit"},
};

}  // namespace rcg::server
