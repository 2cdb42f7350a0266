#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace rcg {

// An entry's meaning, where a program enforces it: a line of a permission list, or a rule of a policy. A format states
// it in these terms, with its product's own way of matching already worked into the patterns.
struct Control {
  // Of two controls with one enforcer and one rank, the later effect wins.
  enum class Effect : std::uint8_t {
    permit,  // it may be done, though the user may still be asked
    allow,   // it is done without asking
    ask,
    deny,
  };
  enum class Target : std::uint8_t {
    command,  // one simple shell command, its words parted by single spaces
    read,     // globs from the folder that the file governs; one that starts with "<" is outside it
    write,    // the same
    host,
    mcp,     // "server/tool"
    tool,    // another tool of the agent, by its name
    action,  // in plain words: "delete", "force push"
  };

  Effect effect = Effect::deny;
  Target target = Target::action;
  // It holds for whatever matches one of `patterns`, all of `also` and none of `except`. Outside globs, `*` is any
  // text. As in .gitignore, no exception reaches into a folder that a glob takes whole, by ending in `/**`.
  std::vector<std::string> patterns;
  std::vector<std::string> also;
  std::vector<std::string> except;
  std::string resource;  // what an action is done to, in plain words; empty: anything
  std::string actor;     // the one agent that it is about; empty: any
  // All must hold as well. Those spelt alike are the same.
  std::vector<std::string> conditions;
  std::string enforcer;   // what evaluates it together with others; empty: nothing ranks their effects
  int rank = 0;           // of two controls with one enforcer, the higher wins, whatever their effects
  bool is_limit = false;  // it denies what a list leaves out
  bool certain = true;    // the vendor confirms that it matches as stated

  bool operator==(const Control&) const = default;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(effect, target, patterns, also, except, resource, actor, conditions, enforcer, rank, is_limit, certain);
  }
};

}  // namespace rcg
