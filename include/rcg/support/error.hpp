#pragma once

#include <stdexcept>

namespace rcg {

// rcg could not do the job. The message is for the user: it names the cause and, where there is one, the way out.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace rcg
