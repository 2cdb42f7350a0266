#include "engine/outside_rules.hpp"

#include <fmt/format.h>

#include <set>
#include <utility>

#include "rcg/config/diagnostics.hpp"
#include "rcg/engine/workspace.hpp"
#include "rcg/formats/append.hpp"
#include "rcg/model/outside.hpp"
#include "rcg/process/process.hpp"
#include "rcg/support/error.hpp"
#include "rcg/support/paths.hpp"

namespace rcg::engine {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kUnnamedSource = "outside";
constexpr std::string_view kConstitutionSource = "constitution";

std::pair<std::string, fs::path> name_and_path(const std::string& given) {
  const std::string name = given.substr(0, given.find('='));
  const bool has_name = name != given && !name.empty() &&
                        std::ranges::all_of(name, [](char c) { return is_alnum(c) || c == '-' || c == '_'; });
  std::string path = has_name ? given.substr(name.size() + 1) : given;
  // Not every shell expands it after a '='.
  if (path == "~" || path.starts_with("~/")) path.replace(0, 1, env_value("HOME").value_or("~"));
  return {has_name ? ascii_lower(name) : std::string(kUnnamedSource), path};
}

// Its name must not depend on where it lies, so it keeps only the folders that tell its format.
Input input_of_file(const fs::path& file) {
  fs::path dot_folder = file.parent_path();
  while (dot_folder.has_relative_path() && !dot_folder.filename().string().starts_with('.'))
    dot_folder = dot_folder.parent_path();
  const bool is_told_by_folders =
      dot_folder.has_relative_path() &&
      formats::format_of_path(file.lexically_relative(dot_folder.parent_path()).generic_string()) !=
          formats::format_of_path(file.filename().string());
  const fs::path root = (is_told_by_folders ? dot_folder : file).parent_path();
  return {.files = folder_files(root),
          .is_plain_folder = true,
          .only_file = file.lexically_relative(root).generic_string()};
}

// A folder of policies has no file that an agent looks for, and no settings that name others.
bool names_its_rules(const ParsedCorpus& parsed) {
  const config::Config& config = parsed.policy.config;
  return !config.include.empty() || !config.constitution.empty() ||
         std::ranges::any_of(parsed.snapshot.corpus.files,
                             [](const RuleFile& file) { return file.constitution || !file.agents.empty(); });
}

std::vector<std::string> documents_of(const ParsedCorpus& parsed) {
  constexpr std::string_view kForPeople[] = {"readme.md", "changelog.md", "license.md"};
  const auto is_document = [&](std::string_view path, EntryKind kind) {
    return kind == EntryKind::file && extension_of(path) == ".md" &&
           !contains(kForPeople, ascii_lower(name_of_file(path))) &&
           !config::matches(parsed.policy.config.exclude, path);
  };
  std::vector<std::string> paths;
  for (FileEntry& entry : parsed.input.files->list(is_document).entries) paths.push_back(std::move(entry.path));
  return paths;
}

// The rest is for whoever keeps the source, and `rcg check PATH` tells them.
bool tells_of_unread_rules(const Diagnostic& diagnostic) {
  return config::leaves_file_unread(diagnostic) || diagnostic.code == "broken_import" ||
         diagnostic.code == "outside_import" || diagnostic.code == "unmatched_glob";
}

void give_to_agent(std::string_view agent, RuleFile& file) {
  file.binds_all = false;
  if (!file.agents.empty()) return;
  file.agents = {std::string(agent)};
  file.loads.push_back(file.loads.front());
  file.loads.back().agent = agent;
}

// False if none of them loads it.
bool keep_to_agents(const std::vector<std::string>& agents, RuleFile& file) {
  if (agents.empty()) return true;
  std::erase_if(file.agents, [&](const std::string& agent) { return !contains(agents, agent); });
  std::erase_if(file.loads, [&](const Load& load) { return !load.agent.empty() && !contains(agents, load.agent); });
  return file.binds_all || !file.agents.empty();
}

class BesideOutside : public FileSet {
 public:
  BesideOutside(std::shared_ptr<FileSet> own, std::shared_ptr<OutsideRules> outside)
      : own_(std::move(own)), outside_(std::move(outside)) {}

  ObjectFormat object_format() const override { return own_->object_format(); }
  Listing list(const EntryFilter& filter, const std::string& folder, SubtreeMemo* memo) override {
    return own_->list(filter, folder, memo);
  }
  std::optional<FileEntry> find(const std::string& path) override { return own_->find(path); }
  std::optional<std::string> read(const FileEntry& entry, std::size_t max_bytes) override {
    return is_outside(entry.path) ? outside_->read(entry.path, max_bytes) : own_->read(entry, max_bytes);
  }
  std::vector<std::string> untracked() override { return own_->untracked(); }

 private:
  std::shared_ptr<FileSet> own_;
  std::shared_ptr<OutsideRules> outside_;
};

}  // namespace

OutsideRules::OutsideRules(const std::vector<std::string>& given, Audience audience) {
  for (const std::string& each : given) {
    try {
      add_source(each, audience);
    } catch (const Error& error) {
      throw Error(fmt::format("--with {}: {}", each, error.what()));
    }
  }
}

void OutsideRules::add_source(const std::string& given, Audience audience) {
  const auto [name, path] = name_and_path(given);
  std::error_code error;
  const fs::path real = fs::canonical(path, error);
  if (error) throw Error(error.message());
  if (name == kHomeSource) throw Error("the name `home` is kept for your global files, which need no name");

  bool has_rules = false;
  // A name says that it is shared, wherever it lies.
  const std::vector<GlobalFiles> globals = name == kUnnamedSource ? global_files_at(path) : std::vector<GlobalFiles>();
  if (!globals.empty() && audience == Audience::team)
    throw Error("your global files are personal, and this output is made to be passed on; use text or JSON");
  for (const auto& [folder, files, only_file] : globals) {
    has_rules |= adopt({std::string(kHomeSource),
                        {.files = files, .agent = std::string(folder->agent), .only_file = only_file},
                        folder});
  }
  const bool is_home = fs::equivalent(real, env_value("HOME").value_or(""), error);
  if (globals.empty() && !is_home)
    has_rules =
        adopt({name, fs::is_directory(real) ? Workspace({real, true}, {}, false).input({}) : input_of_file(real)});
  if (!has_rules) throw Error("found no rule file there");
}

bool OutsideRules::adopt(Source source) {
  source.input.personal_reviews.reset();
  ParsedCorpus parsed = engine_.parse(source.input);
  if (source.global == nullptr && source.input.only_file.empty() && !names_its_rules(parsed)) {
    source.input.also_included = documents_of(parsed);
    parsed = engine_.parse(source.input);
  }
  const Glossary& own = parsed.policy.glossary;
  glossary_.terms.insert(glossary_.terms.end(), own.terms.begin(), own.terms.end());
  glossary_.choices.insert(glossary_.choices.end(), own.choices.begin(), own.choices.end());
  sources_.push_back(std::move(source));
  return !parsed.snapshot.corpus.files.empty() ||
         std::ranges::any_of(parsed.snapshot.diagnostics, config::leaves_file_unread);
}

void OutsideRules::read_sources(const Glossary& glossary) {
  std::string fingerprint = config::fingerprint(glossary);
  if (read_with_ == fingerprint) return;
  read_with_ = std::move(fingerprint);
  all_ = {};
  for (const Source& source : sources_) {
    Input input = source.input;
    input.glossary = &glossary;
    add_renamed(source, engine_.parse(input).snapshot);
  }
}

void OutsideRules::add_renamed(const Source& source, Snapshot read) {
  const auto name_of = [&](const std::string& path) {
    if (path.empty()) return path;
    return fmt::format("{}{}{}", source.name, kAfterSource,
                       source.global != nullptr ? source.global->name_of(path) : path);
  };
  std::set<std::string> added;
  for (RuleFile file : read.corpus.files) {
    const std::string path = std::exchange(file.path, name_of(file.path));
    if (const auto same = std::ranges::find(all_.corpus.files, file.path, &RuleFile::path);
        same != all_.corpus.files.end()) {
      if (same->blob == file.blob) continue;
      throw Error(
          fmt::format("two sources of --with have a file {}; give one a name, as in --with security=PATH", path));
    }
    added.insert(path);
    origins_[file.path] = {source.input.files.get(), {path, EntryKind::file, file.blob}};
    std::ranges::transform(file.aliases, file.aliases.begin(), name_of);
    for (Load& load : file.loads) {
      load.entry = name_of(load.entry);
      load.import.file = name_of(load.import.file);
    }
    if (file.task) file.mode = name_of(file.mode);
    // What it names is in some other tree.
    file.mentions.clear();
    file.constitution |= source.name == kConstitutionSource;
    // An organisation's AGENTS.md is its word to every agent.
    file.binds_all |= file.constitution || file.format == "agents-md";
    if (source.global != nullptr) give_to_agent(source.global->agent, file);
    all_.corpus.files.push_back(std::move(file));
  }
  for (Statement& statement : read.corpus.statements) {
    if (!added.contains(statement.place.file)) continue;
    statement.place.file = name_of(statement.place.file);
    Declared& declared = statement.declared.edit();
    for (std::string& loser : declared.supersedes) {
      if (added.contains(loser)) loser = name_of(loser);
    }
    if (source.global != nullptr && source.global->project_wins) declared.priority = -1;
    all_.corpus.statements.push_back(std::move(statement));
  }
  for (Diagnostic& diagnostic : read.diagnostics) {
    diagnostic.place.file = name_of(diagnostic.place.file);
    if (tells_of_unread_rules(diagnostic)) all_.diagnostics.push_back(std::move(diagnostic));
  }
}

void OutsideRules::add_to(ParsedCorpus& parsed) {
  read_sources(parsed.policy.glossary);
  const config::Config& config = parsed.policy.config;
  const std::vector<std::string> agents = config.agent.empty() ? config.agents : std::vector{config.agent};
  const std::set<std::string>& kept = parsed.input.kept_files;
  Corpus& corpus = parsed.snapshot.corpus;
  std::set<std::string> added;
  for (RuleFile file : all_.corpus.files) {
    if (!keep_to_agents(agents, file) || (!kept.empty() && !kept.contains(file.path))) continue;
    added.insert(file.path);
    corpus.files.push_back(std::move(file));
  }
  std::ranges::copy_if(all_.corpus.statements, std::back_inserter(corpus.statements),
                       [&](const Statement& statement) { return added.contains(statement.place.file); });
  std::ranges::sort(corpus.files, {}, &RuleFile::path);
  std::ranges::stable_sort(corpus.statements, {},
                           [](const Statement& statement) -> const std::string& { return statement.place.file; });
  std::ranges::copy(all_.diagnostics, std::back_inserter(parsed.snapshot.diagnostics));
}

std::optional<std::string> OutsideRules::read(const std::string& name, std::size_t max_bytes) const {
  const auto& [files, entry] = origins_.at(name);
  return files->read(entry, max_bytes);
}

Input with_outside(Input input, const std::shared_ptr<OutsideRules>& outside) {
  input.outside = outside;
  if (outside) input.files = std::make_shared<BesideOutside>(input.files, outside);
  return input;
}

void add_outside_rules(ParsedCorpus& parsed) {
  if (parsed.input.outside) parsed.input.outside->add_to(parsed);
}

bool concerns_repository(const Corpus& corpus, const Finding& finding) {
  const std::string& a = corpus.statements[finding.a.statement].place.file;
  const std::string& b = corpus.statements[finding.b.statement].place.file;
  return !(is_outside(a) && is_outside(b)) && !(finding.drift && (is_global(a) || is_global(b)));
}

}  // namespace rcg::engine
