#pragma once

#include <string>
#include <vector>

#include "detect/claim.hpp"

namespace rcg::detect {

// A detector's report that two claims want different outcomes. Whether they meet, and whether something ranks them, is
// judged afterwards.
struct Clash {
  const Claim* a = nullptr;
  const Claim* b = nullptr;
  FindingType type = FindingType::direct_contradiction;
  double confidence = 0;
  std::string reason;
  // Clashes with the same non-empty topic are one disagreement, with all their `a` on one side.
  std::string topic;
  bool satisfiable = false;  // both rules can be met, so it never blocks
};

using Clashes = std::vector<Clash>;

struct Detector {
  std::string_view name;
  Clashes (*detect)(const Claims& claims);
};

Clashes detect_opposition(const Claims& claims);
Clashes detect_approval(const Claims& claims);
Clashes detect_choices(const Claims& claims);
Clashes detect_quantities(const Claims& claims);
Clashes detect_commands(const Claims& claims);
Clashes detect_slots(const Claims& claims);
Clashes detect_near_matches(const Claims& claims);
Clashes detect_order(const Claims& claims);
Clashes detect_blanket_permission(const Claims& claims);

inline constexpr Detector detectors[] = {
    {"opposition", detect_opposition},
    {"approval", detect_approval},
    {"choice", detect_choices},
    {"quantity", detect_quantities},
    {"command", detect_commands},
    {"slot", detect_slots},
    {"order", detect_order},
    {"blanket_permission", detect_blanket_permission},
    {"near_match", detect_near_matches},
};

}  // namespace rcg::detect
