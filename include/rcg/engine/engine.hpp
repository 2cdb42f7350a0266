#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "rcg/engine/corpus_paths.hpp"
#include "rcg/engine/input.hpp"
#include "rcg/policy/assessment.hpp"
#include "rcg/providers/session.hpp"
#include "rcg/review/standing.hpp"
#include "rcg/semantic/semantic_pass.hpp"
#include "rcg/store/store.hpp"

namespace rcg::engine {

class FileCache;
class LlmExtractor;
class ReviewRecords;

// Who is to see an answer about the files on disk. The team sees only what git tracks: any other file may be personal.
enum class Audience { owner, team };

// Text and JSON are for the user and the user's tools. Every other format is made to be passed on.
inline Audience audience_of_format(std::string_view format) {
  return format == "text" || format == "json" ? Audience::owner : Audience::team;
}

// Each of these, if set, overrides the corpus's own configuration.
struct Overrides {
  std::optional<bool> strict_precedence;
  std::optional<double> min_score;
  std::optional<std::string> agent;  // any name that `formats::agent_named` knows
  std::vector<config::GateChoice> gate;
  // Only the user can set these.
  std::vector<std::string> outside;  // each [NAME=]PATH, of rules that live outside the corpus
  Audience audience = Audience::owner;
  providers::Options models;
  std::string extractor;  // PROVIDER[:MODEL]; empty: the built-in one
  std::optional<semantic::Settings> semantic;
};

// Work done, as opposed to found in the store.
struct Stats {
  std::size_t trees_read = 0;
  std::size_t trees_reused = 0;
  std::size_t files_parsed = 0;
  std::size_t files_reused = 0;
  std::size_t statements_reused = 0;  // of parsed files, from their earlier versions
  std::size_t snapshots_analysed = 0;
  std::size_t snapshots_reused = 0;
  std::size_t rules_compared = 0;
  std::size_t pairs_judged = 0;  // by the semantic pass
  facts::Work facts;

  std::vector<std::pair<std::string_view, std::size_t>> named() const;
};

// The statements of an input, before anything compares them.
struct ParsedCorpus {
  Input input;
  Snapshot snapshot;  // without findings
  config::Policy policy;
  std::vector<store::FileKey> file_keys;  // of the corpus's files
};

// Adds the rules of `--with`, as analysing does. No setting, reader or rank of the repository has seen them before.
void add_outside_rules(ParsedCorpus& parsed);

// Whether it says that a model left something unanswered, so that findings may be missing.
bool is_model_gap(const Diagnostic& diagnostic);
// Why the passages of an `unextracted_text` diagnostic got no valid reply.
std::string cause_of_unextracted(const Diagnostic& diagnostic);

// Takes files to a stored snapshot, doing only what the store lacks. Not thread-safe.
class Engine {
 public:
  // `models`, if given, serves in place of a session of its own, and must outlive this object.
  Engine(const std::optional<std::filesystem::path>& store_file, Overrides overrides,
         providers::Session* models = nullptr);
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  ~Engine();

  // Discovery, parsing and extraction.
  ParsedCorpus parse(const Input& input);
  // Checks, the semantic pass, judging, storing and policy. What a `focus` leaves incomplete is not stored.
  policy::Assessment analyse(ParsedCorpus parsed, const semantic::Focus& focus = std::nullopt);
  policy::Assessment assess(const Input& input) { return analyse(parse(input)); }

  // Cheap for the files that it parsed last.
  CorpusPaths paths_of(FileSet& files);

  // Without parsing any rule file.
  config::Policy policy_of(const Input& input);
  config::Reviews reviews_of(const Input& input);

  // Keeps the semantic pass, if there is one, to the rules that differ between the two.
  semantic::Focus focus_on_change(const Corpus& base, const Corpus& head) const;

  // For a program that is about to end: the files in memory are not freed. It can parse nothing more.
  void leave_files_to_exit();

  const Overrides& overrides() const { return overrides_; }
  Stats& stats() { return stats_; }
  providers::Session& models() { return *models_; }
  store::Store& store() { return *store_; }

 private:
  std::vector<Diagnostic> waivers_in(const policy::Assessment& assessment, Input input);
  Analysis analysis_of(ParsedCorpus& parsed, const std::vector<review::Standing>& verdicts,
                       const semantic::Focus& focus);

  Overrides overrides_;
  Stats stats_;
  std::unique_ptr<store::Store> store_;
  providers::Session own_models_;
  providers::Session* models_;
  std::unique_ptr<FileCache> files_;
  std::unique_ptr<ReviewRecords> reviews_;
  std::unique_ptr<LlmExtractor> llm_extractor_;
  std::unique_ptr<semantic::SemanticPass> semantic_pass_;
};

}  // namespace rcg::engine
