#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

namespace rcg::store {

template <class Value>
std::string json_list(const std::vector<Value>& values) {
  if (values.empty()) return "[]";
  return nlohmann::json(values).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace rcg::store
