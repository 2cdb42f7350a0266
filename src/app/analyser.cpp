#include "app/analyser.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "app/acceptance.hpp"
#include "app/self_excuse.hpp"
#include "rcg/config/diagnostics.hpp"
#include "rcg/detect/analyse.hpp"
#include "rcg/formats/agents.hpp"
#include "rcg/glob/glob.hpp"
#include "rcg/graph/graph.hpp"
#include "rcg/support/error.hpp"
#include "rcg/support/text.hpp"

namespace rcg::app {
namespace {

// Past this many, parsed files are not kept in memory beside the snapshot made of them.
constexpr std::size_t kRulesHeld = 20'000;

void add_all(std::vector<Diagnostic>& diagnostics, const std::vector<Diagnostic>& more) {
  diagnostics.insert(diagnostics.end(), more.begin(), more.end());
}

void add_file(Snapshot& snapshot, const RuleFile& file, const store::ParsedFile& parsed, const std::string& agent) {
  snapshot.corpus.files.push_back(file);
  for (const Statement& extracted : parsed.statements) {
    if (!formats::is_cut_off(file, agent, extracted.place.line))
      place_in(file, snapshot.corpus.statements.emplace_back(extracted));
  }
  for (const Diagnostic& diagnostic : parsed.diagnostics) {
    snapshot.diagnostics.emplace_back(diagnostic).place.file = file.path;
  }
}

formats::Entry entry_of_file(const RuleFile& file) { return {file.path, formats::EntryKind::file, file.blob}; }

Diagnostic empty_corpus(const std::string& agent) {
  if (!agent.empty())
    return {{},
            "empty_corpus",
            Level::note,
            fmt::format("found no rule file that {} loads", formats::describe_agent(agent).title)};
  return {{},
          "empty_corpus",
          Level::note,
          "found no rule files. rcg looks for " + join(formats::usual_paths(), ", ") +
              " and their variants, unless git ignores them. Name others under `include` in .rcg/config.yaml"};
}

// Extraction hands a comment on to the rules of its passage, if there are any.
void report_stray_comments(formats::Document& document, const std::vector<Statement>& rules) {
  std::set<int> lines;
  for (const Passage& passage : document.passages) {
    for (const AcceptComment& comment : passage.declared.accepts) lines.insert(comment.line);
  }
  for (const Statement& rule : rules) {
    for (const AcceptComment& comment : rule.declared.accepts) lines.erase(comment.line);
  }
  for (const int line : lines) {
    document.diagnostics.push_back({{"", line, line},
                                    "invalid_acceptance",
                                    Level::warning,
                                    "this comment accepts nothing: rcg finds no rule on its line or directly below"});
  }
}

// So that every finding joins two rules, in the views, the graph and the score.
void count_sides_as_rules(const std::vector<Finding>& findings, Corpus& corpus) {
  for (const Finding& finding : findings) {
    for (const Side* side : {&finding.a, &finding.b}) {
      for (const std::size_t member : side->members()) corpus.statements[member].is_rule = true;
    }
  }
}

config::Policy policy_of(FileSource& source, formats::Settings& settings, const Analyser::Input& input) {
  config::Policy policy{settings.config, settings.glossary};
  try {
    formats::read_accepted(source, policy);
  } catch (const Error& error) {
    if (input.bad_settings == BadSettings::fail || input.commit == nullptr) throw;
    settings.diagnostics.push_back(
        {{},
         "invalid_settings",
         Level::warning,
         fmt::format("analysed commit {:.10} without its acceptances: {}", input.commit->id, error.what())});
  }
  return policy;
}

}  // namespace

void place_in(const RuleFile& file, Statement& rule) {
  rule.place.file = file.path;
  rule.scope = file.scope;
  if (!rule.declared.globs.empty())
    rule.scope = {rule.declared.globs, std::max(file.scope.activation, Activation::glob)};
}

Analyser::Analyser(const std::optional<std::filesystem::path>& store_file, const Overrides& overrides)
    : store_(store_file ? std::make_unique<store::Store>(*store_file) : std::make_unique<store::Store>()),
      overrides_(overrides) {
  if (!overrides.extractor.empty()) llm_extractor_.emplace(models_, overrides.extractor);
  if (overrides_.agent) overrides_.agent = formats::agent_named(*overrides_.agent);
}

report::Assessment Analyser::assess(const Input& input, std::string label) {
  previous_files_ = std::exchange(files_, {});
  FileSource source(input.files, *this, input.only_file);
  formats::Settings settings = settings_of(source, input);
  config::Policy policy = policy_of(source, settings, input);
  const config::Config& config = settings.config;
  const std::string glossary = config::fingerprint(settings.glossary);
  const auto parsed_file = [&](std::string_view format, const formats::Entry& entry) -> const store::ParsedFile& {
    return parsed({entry.blob, std::string(format), glossary}, entry, source, settings.glossary);
  };
  const formats::Resolution resolution = formats::resolve(
      source, config,
      [&](std::string_view format, const formats::Entry& entry) { return parsed_file(format, entry).header; });

  Snapshot snapshot{source.corpus_tree(resolution.entries)};
  const std::vector<LlmExtractor::File> by_model = read_by_model(resolution.files, source, settings.glossary);
  std::size_t rule_count = 0;
  for (const auto& [key, file] : files_) rule_count += file->statements.size();
  snapshot.corpus.statements.reserve(rule_count);
  const bool is_large = rule_count > kRulesHeld;
  if (is_large) store_->flush();
  for (std::size_t i = 0; i < resolution.files.size(); ++i) {
    const RuleFile& file = resolution.files[i];
    add_file(snapshot, file, llm_extractor_ ? by_model[i].parsed : parsed_file(file.format, entry_of_file(file)),
             config.agent);
    if (is_large) files_.erase({file.blob, file.format, glossary});
  }
  if (trusted_ != nullptr) keep_ranks_of(trusted_->snapshot.corpus, snapshot.corpus);
  add_all(snapshot.diagnostics, config::apply_precedence(config, snapshot.corpus));

  const store::SnapshotKey key =
      store::snapshot_key(snapshot.corpus_tree, resolution.files, config::fingerprint(config) + glossary);
  std::vector<store::FileKey> file_keys;
  for (const RuleFile& file : resolution.files) file_keys.push_back({file.blob, file.format, glossary});
  // The key does not tell which ranks were taken back, or what a model made of the rules.
  const bool is_storable = trusted_ == nullptr && !llm_extractor_;
  std::optional<Analysis> stored = is_storable ? store_->find_analysis(key) : std::nullopt;
  Analysis analysis = stored ? std::move(*stored)
                             : detect::analyse(snapshot.corpus, {.strict_precedence = config.strict_precedence,
                                                                 .block_confidence = config.block_confidence});
  count_sides_as_rules(analysis.findings, snapshot.corpus);
  detect::Score score = detect::score(snapshot.corpus.statements, analysis.findings);
  ++(stored ? stats_.snapshots_reused : stats_.snapshots_analysed);
  if (is_storable && !stored)
    store_->put_snapshot(key, snapshot.corpus, file_keys, analysis, score.value, score.rule_count);
  const bool is_whole = input.only_file.empty() && config.agent.empty();
  if (is_storable && input.commit != nullptr && is_whole) store_->put_commit(*input.commit, input.root, key);
  store_->flush();

  snapshot.findings = std::move(analysis.findings);
  snapshot.supersedes = std::move(analysis.supersedes);
  report::Assessment assessment{std::move(label),    input.commit != nullptr ? input.commit->id : "",
                                std::move(snapshot), std::move(score),
                                config.min_score,    {},
                                std::move(policy)};
  apply_acceptances(assessment, is_whole);
  std::vector<Diagnostic>& diagnostics = assessment.snapshot.diagnostics;
  add_all(diagnostics, source.diagnostics());
  add_all(diagnostics, settings.diagnostics);
  add_all(diagnostics, resolution.diagnostics);
  add_all(diagnostics, analysis.diagnostics);
  add_all(diagnostics, graph::check_names(assessment.snapshot.corpus));
  if (resolution.entries.empty()) diagnostics.push_back(empty_corpus(config.agent));
  config::apply_diagnostic_levels(config, diagnostics);
  std::ranges::sort(diagnostics);
  diagnostics.erase(std::unique(diagnostics.begin(), diagnostics.end()), diagnostics.end());
  return assessment;
}

formats::Settings Analyser::settings_of(FileSource& source, const Input& input) const {
  formats::Settings settings;
  try {
    settings = formats::read_settings(source);
  } catch (const Error& error) {
    if (input.bad_settings == BadSettings::fail || input.commit == nullptr) throw;
    settings.diagnostics.push_back(
        {{},
         "invalid_settings",
         Level::warning,
         fmt::format("analysed commit {:.10} with the default settings: {}", input.commit->id, error.what())});
  }
  config::Config& config = settings.config;
  if (trusted_ != nullptr) {
    config = config::without_loosenings(trusted_->policy.config, config);
    settings.glossary = trusted_->policy.glossary;
  }
  config.strict_precedence = overrides_.strict_precedence.value_or(config.strict_precedence);
  config.min_score = overrides_.min_score.value_or(config.min_score);
  config.agent = overrides_.agent.value_or("");
  if (!input.only_file.empty()) {
    config.include = {{input.only_file, {glob::escape(input.only_file)}}};
    config.exclude.clear();
    config.default_excludes = false;
    config.supersedes.clear();
    config.constitution.clear();
  }
  return settings;
}

const store::ParsedFile& Analyser::parsed(const store::FileKey& key, const formats::Entry& entry, FileSource& source,
                                          const Glossary& glossary) {
  files_.insert(previous_files_.extract(key));
  if (const auto known = files_.find(key); known != files_.end()) return *known->second;
  if (std::optional<store::ParsedFile> stored = store_->find_file(key)) {
    ++stats_.files_reused;
    return *(files_[key] = std::make_shared<store::ParsedFile>(std::move(*stored)));
  }
  const auto file = std::make_shared<const store::ParsedFile>(parse(key, source.read(entry), glossary));
  store_->put_file(key, file);
  return *(files_[key] = file);
}

store::ParsedFile Analyser::parse(const store::FileKey& key, std::string_view bytes, const Glossary& glossary) {
  ++stats_.files_parsed;
  formats::Document document = formats::parse(key.format, bytes);
  if (!extractor_ || extractor_glossary_ != key.reader) {
    extractor_.emplace(glossary);
    extractor_glossary_ = key.reader;
  }
  extract::Extraction extraction = extractor_->extract(document.passages);
  report_stray_comments(document, extraction.statements);
  add_all(document.diagnostics, extraction.diagnostics);
  return {std::move(document.header), std::move(extraction.statements), std::move(document.diagnostics)};
}

std::vector<LlmExtractor::File> Analyser::read_by_model(const std::vector<RuleFile>& files, FileSource& source,
                                                        const Glossary& glossary) {
  std::vector<LlmExtractor::File> read;
  if (!llm_extractor_) return read;
  for (const RuleFile& file : files) {
    const formats::Entry entry = entry_of_file(file);
    read.push_back({formats::parse(file.format, source.read(entry)).passages,
                    parsed({file.blob, file.format, config::fingerprint(glossary)}, entry, source, glossary)});
  }
  llm_extractor_->revise(read, glossary);
  return read;
}

std::optional<std::vector<FileEntry>> Analyser::get(const std::string& tree, const std::string& path) {
  std::optional<std::vector<FileEntry>> entries = store_->get(tree, path);
  ++(entries ? stats_.trees_reused : stats_.trees_read);
  return entries;
}

void Analyser::put(const std::string& tree, const std::string& path, const std::vector<FileEntry>& entries) {
  store_->put(tree, path, entries);
}

}  // namespace rcg::app
