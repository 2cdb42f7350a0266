#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

namespace rcg::graph {

// The answer to a query.
struct Table {
  using Cell = std::variant<std::monostate, std::int64_t, double, std::string>;

  std::vector<std::string> columns;
  std::vector<std::vector<Cell>> rows;
  bool truncated = false;
};

}  // namespace rcg::graph
