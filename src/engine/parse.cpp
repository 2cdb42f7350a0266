#include <fmt/format.h>
#include <algorithm>

#include "engine/file_cache.hpp"
#include "engine/llm_extractor.hpp"
#include "engine/settings.hpp"
#include "rcg/formats/agents.hpp"
#include "rcg/formats/resolve.hpp"
#include "rcg/policy/loosening.hpp"
#include "rcg/process/platform.hpp"
#include "rcg/support/text.hpp"

namespace rcg::engine {
namespace {

// Past this many, parsed files are not kept in memory beside the corpus made of them.
constexpr std::size_t kStatementsHeld = 20'000;
// How often their memory is then given back, so that it does not add to that of the corpus.
constexpr std::size_t kReleases = 8;

FileEntry entry_of_file(const RuleFile& file) { return {file.path, EntryKind::file, file.blob}; }

// Extraction sees no path, so this is where a statement gets its file and scope.
// It moves the statements out of a `parsed` that is not const.
template <class Parsed>
void add_file(const RuleFile& file, Parsed&& parsed, const std::string& agent, Snapshot& snapshot) {
  const Shared<Scope> scope = file.scope;
  for (auto& extracted : parsed.statements) {
    if (formats::is_cut_off(file, agent, extracted.place.line)) continue;
    Statement& statement = snapshot.corpus.statements.emplace_back(std::move(extracted));
    const std::vector<std::string>& own_globs = statement.declared->globs;
    statement.place.file = file.path;
    statement.scope = own_globs.empty() ? scope : Scope{own_globs, std::max(file.scope.activation, Activation::glob)};
  }
  for (Diagnostic diagnostic : parsed.diagnostics) {
    diagnostic.place.file = file.path;
    // A document that a rule only points to was not written as a rule file, but the model does read what it hides.
    if (file.followed && diagnostic.code != "hidden_unicode") diagnostic.level = Level::note;
    snapshot.diagnostics.push_back(std::move(diagnostic));
  }
}

void add_files(const std::vector<RuleFile>& files, FileCache& cache, ParsedCorpus& result) {
  std::size_t count = 0;
  std::map<store::FileKey, std::size_t> uses;
  for (const RuleFile& file : files) {
    const store::FileKey& key = result.file_keys.emplace_back(cache.key_of(file.blob, file.format));
    count += cache.parsed(key).statements.size();
    ++uses[key];
  }
  std::vector<Statement>& statements = result.snapshot.corpus.statements;
  statements.reserve(count);
  for (std::size_t i = 0, released = 0; i < files.size(); ++i) {
    const store::FileKey& key = result.file_keys[i];
    if (count <= kStatementsHeld || --uses[key] > 0) {
      add_file(files[i], cache.parsed(key), result.input.agent, result.snapshot);
      continue;
    }
    add_file(files[i], cache.take(key), result.input.agent, result.snapshot);
    if (statements.size() < released + count / kReleases && i + 1 < files.size()) continue;
    release_freed_memory();
    released = statements.size();
  }
}

// The replies are cached, so asking again costs little, and a file is keyed by what the model made of it.
void add_files_read_by(LlmExtractor& model, const std::vector<RuleFile>& files, formats::FileLookup& lookup,
                       FileCache& cache, store::Store& store, ParsedCorpus& result) {
  std::vector<LlmExtractor::File> read;
  read.reserve(files.size());
  for (const RuleFile& file : files) {
    read.push_back({formats::parse(file.format, lookup.read(entry_of_file(file))).passages,
                    cache.parsed(cache.key_of(file.blob, file.format))});
  }
  model.revise(read, result.policy.glossary);
  for (std::size_t i = 0; i < files.size(); ++i) {
    const auto parsed = std::make_shared<const store::ParsedFile>(std::move(read[i].parsed));
    add_file(files[i], *parsed, result.input.agent, result.snapshot);
    const store::FileKey key{files[i].blob, files[i].format, store::fingerprint_of(*parsed)};
    if (!result.input.is_draft && !store.find_file(key)) store.put_file(key, parsed);
    result.file_keys.push_back(key);
  }
}

Diagnostic empty_corpus(const config::Config& config) {
  const std::string& agent = config.agent;
  if (agent.empty() && !config.agents.empty())
    return {{},
            "empty_corpus",
            Level::note,
            fmt::format("found no rule file for the `agents` of {}: {}", config.file, join(config.agents, ", "))};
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

}  // namespace

ParsedCorpus Engine::parse(const Input& input) {
  ParsedCorpus result{input};
  Snapshot& snapshot = result.snapshot;
  formats::FileLookup lookup(*input.files, files_.get(), input.only_file);
  result.policy = read_policy(lookup, input, overrides_, *reviews_, snapshot.diagnostics);
  const config::Config& config = result.policy.config;

  files_->start_corpus(result.policy.glossary);
  formats::Resolution found = formats::resolve(lookup, config, [&](std::string_view format, const FileEntry& entry) {
    return files_->add(format, entry, lookup);
  });
  for (const RuleFile& file : found.files) files_->add(file.format, entry_of_file(file), lookup);
  files_->finish_corpus(!input.is_draft);
  snapshot.corpus_tree = corpus_tree_id(found.entries, input.files->object_format());
  if (!input.kept_files.empty())
    std::erase_if(found.files, [&](const RuleFile& file) { return !input.kept_files.contains(file.path); });
  if (llm_extractor_ && input.uses_models) {
    add_files_read_by(*llm_extractor_, found.files, lookup, *files_, *store_, result);
  } else {
    add_files(found.files, *files_, result);
  }
  snapshot.corpus.files = std::move(found.files);

  if (input.held_to != nullptr) policy::keep_ranks_of(input.held_to->snapshot.corpus, snapshot.corpus);
  for (const auto& more :
       {config::apply_precedence(config, snapshot.corpus), lookup.diagnostics(), found.diagnostics, input.omissions})
    snapshot.diagnostics.insert(snapshot.diagnostics.end(), more.begin(), more.end());
  if (found.entries.empty()) snapshot.diagnostics.push_back(empty_corpus(config));
  return result;
}

CorpusPaths Engine::paths_of(FileSet& files) {
  return corpus_paths_of(files, files_->known_subtrees(),
                         [&](std::string_view format, const FileEntry& entry, formats::FileLookup& source) {
                           const formats::Header* known = files_->known_header(files_->key_of(entry.blob, format));
                           return known != nullptr ? *known : formats::parse(format, source.read(entry)).header;
                         });
}

}  // namespace rcg::engine
