#pragma once

#include <algorithm>

#include "rcg/model/snapshot.hpp"

namespace rcg::commands {

// Overrides are everyday work, but an agent that is given both files may not keep a lifted ban to one folder.
inline bool deserves_a_word(const Finding& finding, const Corpus& corpus) {
  return finding.severity != Severity::info ||
         (finding.type == FindingType::valid_override &&
          std::ranges::any_of(corpus.statements[finding.b.statement].claims, &Claim::bans));
}

}  // namespace rcg::commands
