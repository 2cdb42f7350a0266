#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rcg/model/glossary.hpp"
#include "rcg/model/snapshot.hpp"

namespace rcg::config {

// Where the settings are, relative to the corpus root. `.yml` is as good as `.yaml`.
inline constexpr std::string_view config_paths[] = {".rcg/config.yaml", ".rcg/config.yml"};
inline constexpr std::string_view glossary_paths[] = {".rcg/glossary.yaml", ".rcg/glossary.yml", "rules/glossary.json"};

// A glob over paths. One that names a folder also matches everything below it.
struct PathPattern {
  std::string written;
  std::vector<std::string> globs;

  bool operator==(const PathPattern&) const = default;
};

bool matches(const PathPattern& pattern, std::string_view path);
bool matches(const std::vector<PathPattern>& patterns, std::string_view path);

// Every rule in a file that matches `winner` outranks every rule in a file that matches `loser`.
struct FilePrecedence {
  std::vector<PathPattern> winner;
  std::vector<PathPattern> loser;

  bool operator==(const FilePrecedence&) const = default;
};

// What a check's findings, or a diagnostic, do to the gate.
enum class Effect { off, warn, fail };

// An item of `fail_on`, `warn_on` or `turn_off`: a level, or the name of a check or diagnostic.
struct GateChoice {
  std::string name;
  Effect effect = Effect::fail;
  int line = 0;

  bool operator==(const GateChoice&) const = default;
};

struct Config {
  std::string file{config_paths[0]};  // for diagnostics to point at
  std::vector<PathPattern> include;
  std::vector<PathPattern> exclude;
  std::vector<PathPattern> constitution;
  bool default_excludes = true;
  double min_score = 0;
  bool strict_precedence = false;
  std::optional<double> block_confidence;  // if set, it decides what blocks, in place of the checks' levels
  bool semantic_blocks = false;
  bool require_review = false;
  std::vector<FilePrecedence> supersedes;
  std::map<std::string, std::optional<Level>> diagnostics;  // by code; no level turns it off
  std::vector<std::string> agents;  // that the team uses; none means any. `formats::read_settings` checks the names
  int agents_line = 0;
  std::vector<GateChoice> gate_choices;  // as written
  std::map<std::string, Effect> gate;    // by level or name, once `policy::choose_gate` has checked them
  std::string agent;     // narrows the corpus to what it loads, in place of `agents`; only the caller sets it
  bool is_pack = false;  // the user named a folder of rules, where a Cursor rule may lie anywhere; set as `agent` is

  bool operator==(const Config&) const = default;
};

// These throw Error, with `path` and the line, for anything they do not understand.
Config parse_config(std::string_view bytes, std::string_view path = config_paths[0]);
// Adds the file's terms and choices to `glossary`.
void parse_glossary(std::string_view bytes, std::string_view path, Glossary& glossary);

// Adds the losing files' paths to `declared.supersedes` of the winning files' rules.
// Returns a warning for each glob that matches no rule file.
std::vector<Diagnostic> apply_precedence(const Config& config, Corpus& corpus);

// A hash of the settings that can change a snapshot. `min_score` only gates one, so it is left out, and the agents show
// in the files' loads, which are part of a snapshot's key.
std::string fingerprint(const Config& config);
// A hash of the vocabulary, which changes extraction.
std::string fingerprint(const Glossary& glossary);

}  // namespace rcg::config
