#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "rcg/support/error.hpp"
#include "server/operations.hpp"

namespace rcg::server {

// The request itself is wrong.
class BadRequest : public Error {
 public:
  using Error::Error;
};

// Throws BadRequest for what is not JSON, or is nested more deeply than any request needs.
Json parse_request(std::string_view text);

// The object `given`, less its nulls. Throws BadRequest unless it fits the parameters.
Json checked_arguments(const std::vector<Parameter>& parameters, const Json& given);

// The fields of a query string, each as the type that its parameter has, where it can be read so.
Json typed_fields(const std::vector<Parameter>& parameters, const std::multimap<std::string, std::string>& fields);

// JSON Schema for what `checked_arguments` takes.
Json schema_of(const Parameter& parameter);
Json schema_of(const std::vector<Parameter>& parameters);

}  // namespace rcg::server
