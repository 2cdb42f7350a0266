#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "rcg/config/config.hpp"
#include "rcg/config/reviews.hpp"
#include "rcg/model/reach.hpp"

// What a team has decided about its rules.
namespace rcg::config {

inline constexpr std::string_view accepted_paths[] = {".rcg/accepted.yaml", ".rcg/accepted.yml"};

// Whether it is the configuration, a glossary, the list of accepted findings or a record of a review.
bool is_settings_file(std::string_view path);

// An intended finding. It is known by its rules' texts, because ids and readings change as the analyser improves.
struct Acceptance {
  std::vector<std::string> a;  // the wordings of one side
  std::vector<std::string> b;
  std::string reason;
  std::string type;
  bool semantic = false;  // only the semantic pass finds it, so it is not stale in a run without that
  // For people to read: where the rules were, and the finding's id, when it was accepted.
  std::vector<std::string> files;
  std::string finding;
  Reach reach;  // how far it went when it was accepted; empty if that was not recorded
  int line = 0;

  bool operator==(const Acceptance&) const = default;
};

// Throws Error, with `path` and the line.
std::vector<Acceptance> parse_accepted(std::string_view bytes, std::string_view path);
// The file without the entries that start at `dropped_lines`, and with `added` after the others. All else keeps its
// bytes. Empty `bytes` start a new file.
std::string edit_accepted(std::string_view bytes, std::string_view path, const std::vector<Acceptance>& added,
                          const std::vector<int>& dropped_lines = {});

struct Policy {
  Config config;
  Glossary glossary;
  std::string accepted_file{accepted_paths[0]};
  std::vector<Acceptance> accepted;
  Reviews reviews;
};

}  // namespace rcg::config
