#include "config/accepted.hpp"

#include "config/fields.hpp"
#include "rcg/config/policy.hpp"
#include "rcg/glob/glob.hpp"
#include "rcg/support/text.hpp"

namespace rcg::config {
namespace {

std::set<std::string> agents_in(const Value& member) {
  const std::vector<std::string> names = texts_of(member);
  return {names.begin(), names.end()};
}

constexpr Field<Encounter> encounter_fields[] = {
    {{"paths", "", "Required. The files that match all of these globs"},
     [](const Value& member, Encounter& encounter) { encounter.globs = texts_of(member); }},
    {{"both_sides", "[]", "The agents that load both rules there; `*` is any"},
     [](const Value& member, Encounter& encounter) { encounter.both_sides = agents_in(member); }},
    {{"one_side", "[]", "Those that load one of the two"},
     [](const Value& member, Encounter& encounter) { encounter.one_side = agents_in(member); }},
    {{"on_demand", "false", "Whether the two meet only on demand"},
     [](const Value& member, Encounter& encounter) { encounter.on_demand = to_switch(member); }},
};

void read_reach(const Value& member, Acceptance& acceptance) {
  if (member.kind != Value::Kind::list) throw InputError(member.line, "`reach` must be a list");
  for (const Value& entry : member.items) {
    Encounter& encounter = acceptance.reach.emplace_back();
    read_fields(entry, "an entry of `reach`", encounter_fields, encounter);
    const auto is_too_long = [](const std::string& pattern) { return pattern.size() > glob::longest_glob; };
    if (encounter.globs.empty() || std::ranges::any_of(encounter.globs, is_too_long))
      throw InputError(entry.line, "an entry of `reach` needs a glob under `paths`");
  }
}

constexpr Field<Acceptance> acceptance_fields[] = {
    {{"reason", "", "Required. Why the finding is intended"},
     [](const Value& member, Acceptance& entry) { entry.reason = trim(member.text); }},
    {{"a", "", "Required. The text of either rule, or a list of its wordings, of which any one will do"},
     [](const Value& member, Acceptance& entry) { entry.a = texts_of(member); }},
    {{"b", "", "Required. The same of the other rule"},
     [](const Value& member, Acceptance& entry) { entry.b = texts_of(member); }},
    {{"type", "", "`valid_override` or `scope_overlap` covers nothing graver. Any other type is only a record"},
     [](const Value& member, Acceptance& entry) { entry.type = member.text; }},
    {{"pass", "syntactic",
      "`semantic` keeps the entry from being stale in a run without `--semantic`, while both rules stand"},
     [](const Value& member, Acceptance& entry) {
       entry.semantic = one_of(member.text, {"syntactic", "semantic"}, "pass", member.line) == "semantic";
     }},
    {{"files", "[]", "Where the rules were. `--prune` keeps the entry while one of these exists but is not read"},
     [](const Value& member, Acceptance& entry) { entry.files = texts_of(member); }},
    {{"reach", "[]", "How far a change may take the conflict, beyond where the base has it. Since version 2"},
     read_reach},
    {{"finding", "", "The id that the finding had, for people to read"},
     [](const Value& member, Acceptance& entry) { entry.finding = member.text; }},
    {{"note", "", "For people to read"}},
};

void read_acceptances(const Value& member, std::vector<Acceptance>& accepted) {
  if (member.kind != Value::Kind::list && member.kind != Value::Kind::null)
    throw InputError(member.line, "`accepted` must be a list");
  for (const Value& entry : member.items) {
    Acceptance acceptance{.line = entry.line};
    read_fields(entry, "an entry of `accepted`", acceptance_fields, acceptance);
    if (acceptance.a.empty() || acceptance.b.empty() || acceptance.reason.empty()) {
      throw InputError(entry.line,
                       "an entry needs a `reason` and the two rules' texts, `a` and `b`; `rcg accept` writes one");
    }
    accepted.push_back(std::move(acceptance));
  }
}

constexpr Field<std::vector<Acceptance>> accepted_file_fields[] = {
    {version_key},
    {{"accepted", "[]", "One entry for each finding"}, read_acceptances},
};

}  // namespace

bool is_settings_file(std::string_view path) {
  return contains(config_paths, path) || contains(glossary_paths, path) || contains(accepted_paths, path) ||
         is_review_record(path);
}

std::vector<Acceptance> parse_accepted(std::string_view bytes, std::string_view path) {
  std::vector<Acceptance> accepted;
  const auto read = [&](const Value& root) { read_fields(root, "this file", accepted_file_fields, accepted); };
  read_versioned(bytes, path, read, accepted_version);
  return accepted;
}

std::vector<KeyTable> keys_of_accepted() {
  return {table_of("accepted.yaml", accepted_file_fields), table_of("an entry of accepted", acceptance_fields),
          table_of("an entry of reach", encounter_fields)};
}

}  // namespace rcg::config
