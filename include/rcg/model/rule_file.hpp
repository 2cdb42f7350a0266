#pragma once

#include <string>
#include <vector>

#include "rcg/model/scope.hpp"

namespace rcg {

// A file's seat among files of one name, where the deeper outranks the shallower.
struct ChainSeat {
  std::string name;        // in lower case: "agents.md"
  std::string folder;      // "" at the root, else "a/b"
  bool overrides = false;  // outranks the others of its folder, as AGENTS.override.md does

  auto operator<=>(const ChainSeat&) const = default;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(name, folder, overrides);
  }
};

// One real file of the corpus, however many symlinks and imports lead to it.
struct RuleFile {
  std::string path;
  std::string blob;
  std::string format;
  std::vector<std::string> aliases;  // symlinks that resolve to it
  Scope scope;                       // the union over every way in which it is loaded
  std::vector<std::string> agents;   // sorted; those that load it, by any way. Empty: no known agent
  std::vector<ChainSeat> seats;      // its own, its aliases' and its importers'
  std::string mode;                  // files of two different non-empty modes never load together
  std::string description;           // from front matter: when the file applies
  bool constitution = false;
  bool task = false;  // loaded only for one task, as a skill is; it then has a mode of its own

  bool operator==(const RuleFile&) const = default;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(path, blob, format, aliases, scope, agents, seats, mode, description, constitution, task);
  }
};

}  // namespace rcg
