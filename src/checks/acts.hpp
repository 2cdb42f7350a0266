#pragma once

#include <functional>
#include <optional>

#include "checks/check.hpp"

// Whether one act falls under another: the ground of every check on bans, gates and permissions.
namespace rcg::checks {

struct Match {
  enum class Kind { words, name, code, command };

  Kind kind = Kind::words;
  bool is_exact = false;  // the act says no more than the restriction does
  std::string what;       // the thing in dispute, in the restriction's words
};

// Whether doing `act` is doing what `restriction` bans or gates. Their limits are for the judge.
std::optional<Match> falls_under(const Act& act, const Act& restriction);

// Whether it names no particular action: "proceed", "do anything".
bool is_about_anything(const Act& act);

bool is_instance(const Command& run, const Command& pattern);

// The commands that an act runs, as opposed to those that it only names.
std::vector<const Command*> commands_run(const Act& act);

// Visits each of `acts` that falls under one of `restrictions`.
void for_each_breach(const ClaimRefs& restrictions, const ClaimRefs& acts,
                     const std::function<void(const ClaimRef& restriction, const ClaimRef& act, const Match&)>& visit);

// The same for every ban, against those acts that pass `is_wanted` and show no sign of agreeing with it.
void for_each_banned(const Input& input, const std::function<bool(const ClaimRef&)>& is_wanted,
                     const std::function<void(const ClaimRef& ban, const ClaimRef& act, const Match&)>& visit);

// Whether `act`'s statement bans what `ban`'s wants, as "B over A" does for "A over B".
bool is_mirrored(const ClaimRef& ban, const ClaimRef& act);

// "One rule forbids X"
std::string describe_ban(const ClaimRef& ban, const Match& match);

}  // namespace rcg::checks
