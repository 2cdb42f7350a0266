#include "commands/arguments/finding_id.hpp"

#include <fmt/format.h>

#include "rcg/support/error.hpp"
#include "rcg/support/text.hpp"

namespace rcg::commands {

const Finding* find_by_id(const policy::Assessment& assessment, const std::string& id) {
  const Finding* found = nullptr;
  const auto consider = [&](const Finding& finding) {
    if (!finding.id.starts_with(id)) return;
    if (found != nullptr)
      throw Error(fmt::format("both {} and {} start with '{}'; give more digits", found->id, finding.id, id));
    found = &finding;
  };
  for (const Finding& finding : assessment.snapshot.findings) consider(finding);
  for (const policy::AcceptedFinding& accepted : assessment.accepted) consider(accepted.finding);
  return found;
}

std::string typed_id(std::string id) {
  std::erase_if(id, [](char c) { return c == '[' || c == ']'; });
  if (id.size() < kShortestId)
    throw Error(fmt::format("'{}' is too short for a finding's id; give {} digits or more", id, kShortestId));
  return ascii_lower(id);
}

}  // namespace rcg::commands
