#pragma once

#include <functional>

#include "checks/check.hpp"

namespace rcg::checks {

// Visits each two claims that take different options of one decision, where neither accepts the other's.
void for_each_rivalry(const Input& input,
                      const std::function<void(const ClaimRef&, const ClaimRef&, Candidate)>& visit);

// Whether the claim is about a language, such as YAML, that keeps its own conventions beside a project's main one.
bool is_for_data_files(const Claim& claim);

}  // namespace rcg::checks
