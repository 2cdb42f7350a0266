#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "rcg/model/mention.hpp"
#include "rcg/model/place.hpp"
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

// One way in which a file is loaded.
struct Load {
  std::string agent;  // empty: the way that its author meant, whether or not an agent follows it
  Scope scope;
  std::string entry;      // the path that is looked for: the file's own, a symlink's, or that of the first importer
  Place import;           // the line that imports or names it, if one does
  ChainSeat seat;         // without a name, depth ranks nothing
  std::string proviso;    // "in the CLI only"
  std::string doubt;      // what the vendor has not confirmed
  int cut_at = 0;         // the first line that the agent's size cap takes away; 0: none
  bool in_prompt = true;  // the model reads it, as it does not read a permission list
  bool followed = false;  // the model opens it because a rule says to

  bool reaches(int line) const { return cut_at == 0 || line < cut_at; }
  bool operator==(const Load&) const = default;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(agent, scope, entry, import, seat, proviso, doubt, cut_at, in_prompt, followed);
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
  bool task = false;       // loaded only for one task, as a skill is; it then has a mode of its own
  bool binds_all = false;  // it is the team's, not one agent's, so it stays when the corpus is narrowed to an agent
  bool followed = false;   // it is in the corpus only because a rule sends the model to it
  std::vector<Load> loads;
  // A vendor's unconfirmed behaviour that `scope` rests on, and the globs if the vendor does otherwise.
  std::string doubt;
  std::vector<std::string> other_globs;
  std::size_t bytes = 0;
  std::vector<Mention> mentions;

  bool operator==(const RuleFile&) const = default;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(path, blob, format, aliases, scope, agents, seats, mode, description, constitution, task, binds_all,
            followed, loads, doubt, other_globs, bytes, mentions);
  }
};

}  // namespace rcg
