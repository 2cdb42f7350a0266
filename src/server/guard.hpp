#pragma once

#include <optional>
#include <string>

#include "rcg/server/api.hpp"

// Who may ask.
namespace rcg::server {

// Throws Error if other machines could reach the server without a token, or the token is unfit.
void demand_token_for(const Settings& settings, const std::optional<std::string>& token);

// Refuses what a browser sends for another site's page, also under a name that the site has pointed at this machine.
std::optional<Response> refuse_other_sites(const Request& request, const Settings& settings);

std::optional<Response> refuse_without_token(const Request& request, const std::optional<std::string>& token);

}  // namespace rcg::server
