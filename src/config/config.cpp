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

// Every path is matched against them all, so the file's patterns are counted together.
class PatternReader {
 public:
  std::vector<PathPattern> operator()(const Value& member) {
    constexpr std::size_t most_patterns = 10'000;
    std::vector<PathPattern> patterns;
    for (const auto& item : scalars_of(member, member.key)) {
      for (const auto& written : glob::split_list(item.text)) {
        count_ += patterns.emplace_back(to_pattern(written, item.line)).globs.size();
        if (count_ > most_patterns) throw InputError(item.line, "the globs expand to more than 10,000 patterns");
      }
    }
    return patterns;
  }

 private:
  std::size_t count_ = 0;
};

double to_fraction(const Value& member) {
  const auto text = trim(member.text);
  double number = -1;
  const auto* end = std::from_chars(text.data(), text.data() + text.size(), number).ptr;
  if (end == text.data() + text.size() && number >= 0 && number <= 1) return number;
  throw InputError(member.line,
                   fmt::format("`{}` must be a number from 0 to 1, such as 0.8, not `{}`", member.key, text));
}

bool to_switch(const Value& member) {
  if (const auto on = to_bool(member.text)) return *on;
  throw InputError(member.line, fmt::format("`{}` must be true or false, not `{}`", member.key, member.text));
}

FilePrecedence to_precedence(const Value& entry, PatternReader& to_patterns) {
  FilePrecedence precedence;
  for (const auto& member : members_of(entry, "an entry of `supersedes`")) {
    const bool wins = one_of(member.key, {"winner", "loser"}, "key", member.line) == "winner";
    (wins ? precedence.winner : precedence.loser) = to_patterns(member);
  }
  if (precedence.winner.empty() || precedence.loser.empty()) {
    throw InputError(entry.line, "an entry of `supersedes` needs a `winner` and a `loser`");
  }
  return precedence;
}

void read_agents(const Value& member, Config& config) {
  config.agents_line = member.line;
  for (const auto& item : scalars_of(member, member.key)) {
    for (const auto name : split(item.text, ',')) config.agents.emplace_back(trim(name));
  }
}

void read_gate_choices(const Value& member, Effect effect, Config& config) {
  for (const auto& item : scalars_of(member, member.key)) {
    for (const auto name : split(item.text, ','))
      config.gate_choices.push_back({std::string(trim(name)), effect, item.line});
  }
}

void read_member(const Value& member, PatternReader& to_patterns, Config& config) {
  const auto key = one_of(member.key,
                          {"version", "include", "exclude", "default_excludes", "min_score", "precedence",
                           "block_confidence", "semantic_blocks", "require_review", "supersedes", "constitution",
                           "diagnostics", "agents", "fail_on", "warn_on", "turn_off"},
                          "key", member.line);
  if (key == "include") config.include = to_patterns(member);
  if (key == "exclude") config.exclude = to_patterns(member);
  if (key == "constitution") config.constitution = to_patterns(member);
  if (key == "diagnostics") read_diagnostic_levels(member, config);
  if (key == "agents") read_agents(member, config);
  if (key == "fail_on") read_gate_choices(member, Effect::fail, config);
  if (key == "warn_on") read_gate_choices(member, Effect::warn, config);
  if (key == "turn_off") read_gate_choices(member, Effect::off, config);
  if (key == "default_excludes") config.default_excludes = to_switch(member);
  if (key == "min_score") config.min_score = to_fraction(member);
  if (key == "block_confidence") config.block_confidence = to_fraction(member);
  if (key == "semantic_blocks") config.semantic_blocks = to_switch(member);
  if (key == "require_review") config.require_review = to_switch(member);
  if (key == "precedence") {
    if (!member.items.empty()) {
      throw InputError(member.line, "`precedence` is default or strict; to rank files, use `supersedes`");
    }
    config.strict_precedence = one_of(member.text, {"default", "strict"}, "precedence", member.line) == "strict";
  }
  if (key == "supersedes" && member.kind != Value::Kind::null) {
    for (const auto& entry : member.kind == Value::Kind::list ? member.items : std::vector{member}) {
      config.supersedes.push_back(to_precedence(entry, to_patterns));
    }
  }
}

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
  Config config;
  config.file = path;
  read_versioned(bytes, path, [&](const Value& root) {
    PatternReader to_patterns;
    for (const auto& member : members_of(root, "the configuration")) read_member(member, to_patterns, config);
  });
  return config;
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
