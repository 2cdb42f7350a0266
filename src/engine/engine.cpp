#include <fmt/format.h>
#include <algorithm>

#include "engine/conflicts.hpp"
#include "engine/file_cache.hpp"
#include "engine/llm_extractor.hpp"
#include "engine/outside_rules.hpp"
#include "engine/review_records.hpp"
#include "engine/settings.hpp"
#include "rcg/config/diagnostics.hpp"
#include "rcg/engine/engine.hpp"
#include "rcg/graph/graph.hpp"
#include "rcg/policy/acceptance.hpp"
#include "rcg/policy/gate.hpp"
#include "rcg/policy/waivers.hpp"
#include "rcg/process/leave_to_exit.hpp"
#include "rcg/semantic/rule_text.hpp"

namespace rcg::engine {
namespace {

// So that every finding joins two rules, in the views, the graph and the score.
void count_sides_as_rules(const std::vector<Finding>& findings, Corpus& corpus) {
  for (const Finding& finding : findings) {
    for (const Side* side : {&finding.a, &finding.b}) {
      for (const std::size_t member : side->members()) corpus.statements[member].is_rule = true;
    }
  }
}

bool is_whole_corpus(const Input& input) {
  return input.only_file.empty() && input.agent.empty() && input.kept_files.empty();
}

// `models` is empty unless a verdict or the semantic pass had a part in it.
store::SnapshotKey key_of(const ParsedCorpus& parsed, const std::string& models) {
  std::string settings = config::fingerprint(parsed.policy.config) + models;
  for (const store::FileKey& file : parsed.file_keys) settings += file.reader;
  return store::snapshot_key(parsed.snapshot.corpus_tree, parsed.snapshot.corpus.files, settings);
}

std::string describe(const semantic::Settings& settings) {
  return fmt::format("{}|{}|{}|{}|", settings.embedder, settings.judge, settings.min_similarity.value_or(-1),
                     settings.min_confidence.value_or(-1));
}

}  // namespace

std::vector<std::pair<std::string_view, std::size_t>> Stats::named() const {
  return {{"trees_read", trees_read},
          {"trees_reused", trees_reused},
          {"files_parsed", files_parsed},
          {"files_reused", files_reused},
          {"statements_reused", statements_reused},
          {"snapshots_analysed", snapshots_analysed},
          {"snapshots_reused", snapshots_reused},
          {"rules_compared", rules_compared},
          {"pairs_judged", pairs_judged},
          {"manifests_read", facts.manifests_read},
          {"commits_searched", facts.commits_searched}};
}

bool is_model_gap(const Diagnostic& diagnostic) {
  return diagnostic.code == "unjudged_pairs" || diagnostic.code == "unjudged_rules" ||
         diagnostic.code == "unextracted_text";
}

Engine::Engine(const std::optional<std::filesystem::path>& store_file, Overrides overrides, providers::Session* models)
    : overrides_(std::move(overrides)),
      store_(store_file ? std::make_unique<store::Store>(*store_file) : std::make_unique<store::Store>()),
      own_models_(overrides_.models, *store_),
      models_(models != nullptr ? models : &own_models_),
      files_(std::make_unique<FileCache>(*store_, stats_)),
      reviews_(std::make_unique<ReviewRecords>()) {
  if (!overrides_.extractor.empty()) llm_extractor_ = std::make_unique<LlmExtractor>(*models_, overrides_.extractor);
  if (overrides_.semantic) semantic_pass_ = std::make_unique<semantic::SemanticPass>(*models_, *overrides_.semantic);
}

Engine::~Engine() = default;

void Engine::leave_files_to_exit() { leave_to_exit(std::move(files_)); }

config::Policy Engine::policy_of(const Input& input) {
  formats::FileLookup lookup(*input.files);
  std::vector<Diagnostic> remarks;
  return read_policy(lookup, input, overrides_, *reviews_, remarks);
}

config::Reviews Engine::reviews_of(const Input& input) { return reviews_->of(input); }

semantic::Focus Engine::focus_on_change(const Corpus& base, const Corpus& head) const {
  return semantic_pass_ ? semantic::Focus(semantic::changed_rules(base, head)) : std::nullopt;
}

policy::Assessment Engine::analyse(ParsedCorpus parsed, const semantic::Focus& focus) {
  if (parsed.input.is_bare) {
    for (RuleFile& file : parsed.snapshot.corpus.files) file.constitution = false;
  }
  add_outside_rules(parsed);
  const std::vector<review::Standing> verdicts =
      review::standing_verdicts(parsed.snapshot.corpus, parsed.policy.reviews, parsed.policy.glossary);
  Analysis analysis = analysis_of(parsed, verdicts, focus);
  std::ranges::move(review::stale_facts(parsed.snapshot.corpus, verdicts, *parsed.input.files, parsed.input.root),
                    std::back_inserter(analysis.diagnostics));

  const Input& input = parsed.input;
  policy::Assessment assessment{input.label, input.commit ? input.commit->id : "", std::move(parsed.snapshot),
                                std::move(parsed.policy)};
  Snapshot& snapshot = assessment.snapshot;
  snapshot.findings = std::move(analysis.findings);
  snapshot.leads = std::move(analysis.leads);
  snapshot.supersedes = std::move(analysis.supersedes);
  const bool has_every_check =
      std::ranges::count(overrides_.gate, config::Effect::off, &config::GateChoice::effect) == 0;
  policy::apply_acceptances(assessment, is_whole_corpus(input) && has_every_check);

  std::vector<Diagnostic>& diagnostics = snapshot.diagnostics;
  for (const auto& more : {analysis.diagnostics, graph::check_names(snapshot.corpus), waivers_in(assessment, input)})
    diagnostics.insert(diagnostics.end(), more.begin(), more.end());
  config::apply_diagnostic_levels(assessment.policy.config, diagnostics);
  std::ranges::sort(diagnostics);
  diagnostics.erase(std::unique(diagnostics.begin(), diagnostics.end()), diagnostics.end());
  return assessment;
}

std::vector<Diagnostic> Engine::waivers_in(const policy::Assessment& assessment, Input input) {
  if (input.is_bare || std::ranges::none_of(assessment.snapshot.corpus.files, policy::is_outside_constitution))
    return {};
  input.is_bare = true;
  input.uses_models = false;
  input.held_to = nullptr;
  return policy::waivers_of_constitution(assess(input), assessment);
}

// The semantic pass is never skipped for a stored snapshot: only its cached replies tell whether a model has changed.
Analysis Engine::analysis_of(ParsedCorpus& parsed, const std::vector<review::Standing>& verdicts,
                             const semantic::Focus& focus) {
  const Input& input = parsed.input;
  Corpus& corpus = parsed.snapshot.corpus;
  AskModels ask_models;
  if (semantic_pass_ && input.uses_models) {
    ask_models = [&](const semantic::PairFilter& filter) {
      semantic::Proposal proposal = semantic_pass_->propose(corpus, focus, filter);
      stats_.pairs_judged += proposal.pairs_judged;
      return proposal;
    };
  }
  // The key does not tell which ranks were taken back, and text from outside is not the store's to keep.
  const bool has_key = !input.is_draft && input.held_to == nullptr && !input.outside;
  const std::string reviewed = review::fingerprint(verdicts);
  store::SnapshotKey key = key_of(parsed, reviewed);
  std::optional<Analysis> stored = has_key && !ask_models ? store_->find_analysis(key) : std::nullopt;
  ++(stored ? stats_.snapshots_reused : stats_.snapshots_analysed);
  Analysis analysis = stored ? std::move(*stored) : find_conflicts(corpus, parsed.policy.config, verdicts, ask_models);
  policy::sort_gravest_first(analysis.findings);
  count_sides_as_rules(analysis.findings, corpus);

  const bool is_complete = !(ask_models && focus) && std::ranges::none_of(analysis.diagnostics, is_model_gap) &&
                           std::ranges::none_of(parsed.snapshot.diagnostics, is_model_gap);
  if (!has_key || !is_complete) return analysis;
  if (ask_models)
    key = key_of(parsed, reviewed + describe(overrides_.semantic.value()) + store::fingerprint_of(analysis));
  if (!stored) {
    const policy::Score score = policy::score(corpus.statements, analysis.findings);
    store_->put_snapshot(key, corpus, parsed.file_keys, analysis, score.value, score.rule_count);
  }
  if (input.commit && is_whole_corpus(input)) store_->put_commit(*input.commit, input.root, key);
  return analysis;
}

}  // namespace rcg::engine
