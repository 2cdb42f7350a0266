#pragma once

#include <future>
#include <utility>

#include "rcg/process/uninterrupted.hpp"

namespace rcg {

// Starts `work` on a thread that takes no Ctrl-C, which would end the program while another thread is `Uninterrupted`.
template <class Work>
auto in_background(Work work) {
  const Uninterrupted inherited;
  return std::async(std::move(work));
}

}  // namespace rcg
