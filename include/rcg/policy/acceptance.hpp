#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "rcg/extract/extractor.hpp"
#include "rcg/policy/assessment.hpp"

namespace rcg::policy {

// Tells which acceptances cover a finding. Texts that differ are both read afresh, and out of context, so the answer
// rests on nothing that an older analyser decided.
class AcceptanceIndex {
 public:
  AcceptanceIndex(std::vector<config::Acceptance> entries, Glossary glossary);

  // Indices into the entries, in order.
  std::set<std::size_t> covering(const Corpus& corpus, const Finding& finding);

 private:
  using EntrySides = std::set<std::pair<std::size_t, bool>>;  // an entry, and whether this is its side b
  using Keys = std::vector<std::string>;

  std::set<std::size_t> look_up(const Corpus& corpus, const Finding& finding, bool by_meaning);
  void index(bool by_meaning);
  Keys keys_of(const std::string& text, bool by_meaning, bool with_parts);

  std::vector<config::Acceptance> entries_;
  Glossary glossary_;
  std::optional<extract::Extractor> extractor_;
  std::map<std::string, EntrySides> sides_by_key_;
};

config::Acceptance acceptance_of(const Corpus& corpus, const Finding& finding, std::string reason);

// Moves the findings that the policy or a comment accepts out of the snapshot, scores the rest, and, if the snapshot
// `is_whole` corpus, reports the acceptances that are stale.
void apply_acceptances(Assessment& assessment, bool is_whole);

// Puts accepted findings back.
void reopen(Assessment& assessment, const std::function<bool(const AcceptedFinding&)>& lapses);

}  // namespace rcg::policy
