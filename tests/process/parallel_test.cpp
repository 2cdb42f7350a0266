#include "rcg/process/parallel.hpp"

#include <gtest/gtest.h>

#include <stdexcept>
#include <string>
#include <vector>

namespace rcg {
namespace {

TEST(InParallel, CallsOnceForEachIndex) {
  for (const std::size_t count : {0, 1, 1000}) {
    std::vector<int> calls(count);
    in_parallel(count, [&](std::size_t index) { ++calls.at(index); });
    EXPECT_EQ(calls, std::vector<int>(count, 1));
  }
}

TEST(InParallel, ThrowsWhatALoopWould) {
  try {
    in_parallel(1000, [](std::size_t index) {
      if (index >= 500) throw std::runtime_error(std::to_string(index));
    });
    FAIL();
  } catch (const std::runtime_error& error) {
    EXPECT_STREQ(error.what(), "500");
  }
}

}  // namespace
}  // namespace rcg
