#include "rcg/config/config.hpp"

#include <fmt/format.h>

#include <charconv>
#include <set>

#include "config/fields.hpp"
#include "rcg/config/diagnostics.hpp"
#include "rcg/glob/glob.hpp"
#include "rcg/support/hash.hpp"
#include "rcg/support/text.hpp"

namespace rcg::config {
namespace {

PathPattern to_pattern(const std::string& written, int line) {
  if (written.starts_with('!')) throw InputError(line, "a glob cannot be negated; list it under `exclude`");
  if (contains(split(written, '/'), "..")) throw InputError(line, "a glob cannot leave the repository with `..`");
  PathPattern pattern{written, {}};
  std::set<std::string> seen;
  try {
    for (const auto& glob : glob::from_written(written)) {
      for (const auto& wider : {glob, glob.ends_with("**") ? glob : glob + "/**"}) {
        if (seen.insert(wider).second) pattern.globs.push_back(wider);
      }
    }
  } catch (const Error& error) {
    throw InputError(line, error.what());
  }
  return pattern;
}

struct Draft {
  Config config;
  std::size_t pattern_count = 0;  // every path is matched against them all, so they are counted together

  std::vector<PathPattern> patterns_of(const Value& member) {
    constexpr std::size_t most_patterns = 10'000;
    std::vector<PathPattern> patterns;
    for (const auto& item : scalars_of(member)) {
      for (const auto& written : glob::split_list(item.text)) {
        pattern_count += patterns.emplace_back(to_pattern(written, item.line)).globs.size();
        if (pattern_count > most_patterns) throw InputError(item.line, "the globs expand to more than 10,000 patterns");
      }
    }
    return patterns;
  }
};

double to_fraction(const Value& member) {
  const auto text = trim(member.text);
  double number = -1;
  const auto* end = std::from_chars(text.data(), text.data() + text.size(), number).ptr;
  if (end == text.data() + text.size() && number >= 0 && number <= 1) return number;
  throw InputError(member.line,
                   fmt::format("`{}` must be a number from 0 to 1, such as 0.8, not `{}`", member.key, text));
}

constexpr Field<Draft> ranking_fields[] = {
    {{"winner", "", "Required. Globs of the files that rank higher"},
     [](const Value& member, Draft& draft) { draft.config.supersedes.back().winner = draft.patterns_of(member); }},
    {{"loser", "", "Required. Globs of the files that rank lower"},
     [](const Value& member, Draft& draft) { draft.config.supersedes.back().loser = draft.patterns_of(member); }},
};

void read_rankings(const Value& member, Draft& draft) {
  if (member.kind == Value::Kind::null) return;
  for (const auto& entry : member.kind == Value::Kind::list ? member.items : std::vector{member}) {
    const FilePrecedence& ranking = draft.config.supersedes.emplace_back();
    read_fields(entry, "an entry of `supersedes`", ranking_fields, draft);
    if (ranking.winner.empty() || ranking.loser.empty())
      throw InputError(entry.line, "an entry of `supersedes` needs a `winner` and a `loser`");
  }
}

void read_agents(const Value& member, Draft& draft) {
  draft.config.agents_line = member.line;
  for (const auto& item : scalars_of(member)) {
    for (const auto name : split(item.text, ',')) draft.config.agents.emplace_back(trim(name));
  }
}

template <Effect ChosenEffect>
void read_gate_choices(const Value& member, Draft& draft) {
  for (const auto& item : scalars_of(member)) {
    for (const auto name : split(item.text, ','))
      draft.config.gate_choices.push_back({std::string(trim(name)), ChosenEffect, item.line});
  }
}

void read_precedence(const Value& member, Draft& draft) {
  if (!member.items.empty())
    throw InputError(member.line, "`precedence` is default or strict; to rank files, use `supersedes`");
  draft.config.strict_precedence = one_of(member.text, {"default", "strict"}, "precedence", member.line) == "strict";
}

constexpr Field<Draft> config_fields[] = {
    {version_key},
    {{"include", "[]", "Globs of more rule files, besides those that rcg finds itself"},
     [](const Value& member, Draft& draft) { draft.config.include = draft.patterns_of(member); }},
    {{"exclude", "[]", "Globs of files to leave out, even if included, imported or linked to"},
     [](const Value& member, Draft& draft) { draft.config.exclude = draft.patterns_of(member); }},
    {{"default_excludes", "true", "Leave out test fixtures and vendored folders"},
     [](const Value& member, Draft& draft) { draft.config.default_excludes = to_switch(member); }},
    {{"agents", "[]", "The agents that the team uses. An empty list means all"}, read_agents},
    {{"fail_on", "[]", "Levels, checks and diagnostics that also fail the gate"}, read_gate_choices<Effect::fail>},
    {{"warn_on", "[]", "Those that are shown, and never fail"}, read_gate_choices<Effect::warn>},
    {{"turn_off", "[]", "Checks and diagnostics that are not shown, and leave the score"},
     read_gate_choices<Effect::off>},
    {{"diagnostics", "{}",
      "The level of each diagnostic, as in `{drifted_copy: note}`: `off`, `note`, `warning` or `error`"},
     [](const Value& member, Draft& draft) { read_diagnostic_levels(member, draft.config); }},
    {{"min_score", "0", "`rcg check` fails below this score, from 0 to 1"},
     [](const Value& member, Draft& draft) { draft.config.min_score = to_fraction(member); }},
    {{"block_confidence", "",
      "A contradiction is `blocking` from this confidence up, from 0 to 1, whatever its check's level. A lead never "
      "is"},
     [](const Value& member, Draft& draft) { draft.config.block_confidence = to_fraction(member); }},
    {{"semantic_blocks", "false", "Whether the confident findings of the semantic pass are `blocking`"},
     [](const Value& member, Draft& draft) { draft.config.semantic_blocks = to_switch(member); }},
    {{"require_review", "false", "Whether statements that no review has covered fail the gate"},
     [](const Value& member, Draft& draft) { draft.config.require_review = to_switch(member); }},
    {{"constitution", "[]",
      "Globs of files whose principles no rule outranks, besides those that rcg finds itself. They need no `include`"},
     [](const Value& member, Draft& draft) { draft.config.constitution = draft.patterns_of(member); }},
    {{"supersedes", "[]", "Which files outrank which"}, read_rankings},
    {{"precedence", "default",
      "`strict` reports every unranked pair of rules that can fire together, not only those that pull apart"},
     read_precedence},
};

std::string spell(const std::vector<PathPattern>& patterns) {
  std::string text;
  for (const auto& pattern : patterns) text += fmt::format("{}:{}", pattern.written.size(), pattern.written);
  return text + ";";
}

}  // namespace

bool matches(const PathPattern& pattern, std::string_view path) {
  return std::ranges::any_of(pattern.globs, [&](const std::string& glob) {
    // Most paths differ before the first wildcard, and this spares parsing for them.
    const auto literal = std::string_view(glob).substr(0, glob.find_first_of("*?[\\"));
    return path.starts_with(literal) && glob::matches(glob, path);
  });
}

bool matches(const std::vector<PathPattern>& patterns, std::string_view path) {
  return std::ranges::any_of(patterns, [&](const PathPattern& pattern) { return matches(pattern, path); });
}

Config parse_config(std::string_view bytes, std::string_view path) {
  Draft draft;
  draft.config.file = path;
  read_versioned(bytes, path, [&](const Value& root) { read_fields(root, "the configuration", config_fields, draft); });
  return std::move(draft.config);
}

std::vector<KeyTable> keys_of_config() {
  return {table_of("config.yaml", config_fields), table_of("an entry of supersedes", ranking_fields)};
}

std::string fingerprint(const Config& config) {
  auto text = fmt::format("{} {} {} {} {} {}{}", config.file, config.default_excludes, config.strict_precedence,
                          config.block_confidence.value_or(-1), config.semantic_blocks, spell(config.include),
                          spell(config.exclude));
  text += spell(config.constitution);
  for (const auto& entry : config.supersedes) text += spell(entry.winner) + spell(entry.loser);
  for (const auto& [name, effect] : config.gate) text += fmt::format("{}={};", name, static_cast<int>(effect));
  return content_hash(text);
}

}  // namespace rcg::config
