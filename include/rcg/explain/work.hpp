#pragma once

#include <string>

namespace rcg::explain {

// What an agent is about to do. Each part may be empty, which leaves it open.
struct Work {
  std::string target;  // from the corpus root; it need not exist. A folder ends in '/', and the root is "/"
  std::string task;
  std::string agent;  // to which the corpus has been narrowed
};

}  // namespace rcg::explain
