#pragma once

#include "rcg/model/snapshot.hpp"

namespace rcg::detect {

struct Options {
  // Also list every unordered pair of rules that can fire together, whether or not they pull apart.
  bool strict_precedence = false;
  // A contradiction blocks from this confidence up.
  double block_confidence = 0.85;
};

Analysis analyse(const Corpus& corpus, const Options& options = {});

}  // namespace rcg::detect
