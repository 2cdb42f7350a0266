#include "stale/inquiry.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "rcg/config/diagnostics.hpp"
#include "rcg/mentions/mentions.hpp"
#include "rcg/support/paths.hpp"

namespace rcg::stale {
namespace {

bool names_the_project(const Source& source, facts::Tree& tree) {
  constexpr std::size_t kSeveral = 3;
  std::set<std::string_view> found;
  std::set<std::string_view> absent;
  for (const Mention& mention : source.file.mentions) {
    // Agents' folders and `src/` are in every project.
    if (mention.kind != Mention::Kind::path || mention.name.starts_with('.') ||
        mention.name.find('/') >= mention.name.size() - 1)
      continue;
    if (tree.has(resolved(source.home, mention.name).value_or("/"))) {
      found.insert(mention.name);
    } else if (mentions::is_source_code(mention.name)) {
      absent.insert(mention.name);
    }
  }
  return found.size() >= kSeveral && found.size() > absent.size();
}

// A record of what was decided or done is right to name what is gone. Only its path tells, but the name of a skill or
// a module does not: an agent loads the rules of one that is called "backup" like any other's.
bool is_a_record(const RuleFile& document, const Corpus& corpus, const std::string& corpus_root) {
  if (!mentions::is_record(in_folder(corpus_root, document.path))) return false;
  return std::ranges::none_of(corpus.files, [&](const RuleFile& file) {
    const std::string folder = folder_of(file.path);
    return !file.followed && is_below(document.path, folder) &&
           (name_of_file(file.path) == "SKILL.md" || mentions::is_retired(name_of_file(folder))) &&
           !mentions::is_record(path_from(folder, document.path));
  });
}

}  // namespace

std::optional<std::string> resolved(std::string_view folder, std::string_view path) {
  if (folder.empty() && path.starts_with('/')) return std::nullopt;
  std::string full;
  for (const std::string_view half : {folder, path}) {
    for (const std::string_view part : split(half, '/')) {
      if (part == "..") {
        if (full.empty()) return std::nullopt;
        full = folder_of(full);
      } else if (!part.empty() && part != ".") {
        full.append(full.empty() ? "" : "/").append(part);
      }
    }
  }
  return full;
}

bool Source::is_ruled_by(std::string_view other) const {
  if (is_below(other, home)) return !mentions::is_sample(path_from(home, other));
  return is_below(home, folder_of(other));
}

Inquiry::Inquiry(const policy::Assessment& assessment, facts::Project& around)
    : corpus(assessment.snapshot.corpus),
      config(assessment.policy.config),
      project(around),
      has_findings(!assessment.snapshot.findings.empty()) {
  for (const RuleFile& file : corpus.files) {
    const std::string path = in_folder(project.state().corpus_root, file.path);
    if (file.followed && is_a_record(file, corpus, project.state().corpus_root)) continue;
    const std::size_t hidden = ('/' + path).find("/.");
    sources.push_back({file, path, folder_of(path.substr(0, hidden))});
  }
}

void Inquiry::mark_generic_sources() {
  for (Source& source : sources) source.is_generic = source.is_occasional() && !names_the_project(source, tree());
}

bool Inquiry::wants(std::string_view code, std::string_view kind) const {
  // These kinds also tell which side of a finding is borne out, whether or not they are reported.
  return config::is_reported(config, code, kind) || (has_findings && kind != "symbol" && kind != "mirror");
}

void Inquiry::report(const Source& source, Report report) {
  std::vector<Diagnostic> one{{{source.file.path, report.line, report.line},
                               std::move(report.code),
                               Level::warning,
                               std::move(report.message),
                               std::move(report.kind),
                               std::move(report.evidence),
                               std::move(report.corrections)}};
  config::apply_diagnostic_levels(config, one);
  if (one.empty()) return;
  // Or one tree would pass in a shallow clone, and fail in a whole one.
  if (report.rests_on_past && !project.is_a_change()) one.front().level = std::min(one.front().level, Level::warning);
  outcome.diagnostics.push_back(std::move(one.front()));
}

void Inquiry::note(const Source& source, int line, std::string_view kind, std::string_view name, bool holds,
                   Place evidence) {
  outcome.verdicts.push_back(
      {{source.file.path, line, line}, std::string(kind), std::string(name), holds, std::move(evidence)});
}

bool Inquiry::was_said_before(const Source& source, const Mention& mention, const Loss& loss) const {
  // A hedged line that was written later may well tell of the loss.
  const std::string line(trim(mention.stance == Mention::Stance::asserted ? "" : line_of(source, mention.line)));
  return project.writing_of(source.path, has_text(line, mention.written) ? line : mention.written).age > loss.when.age;
}

const std::string& Inquiry::text_of(const Source& source) const {
  const auto [known, is_new] = texts.try_emplace(&source);
  if (is_new) known->second = with_plain_line_ends(tree().read(source.path).value_or(""));
  return known->second;
}

std::string Inquiry::line_of(const Source& source, int line) const {
  return std::string(line_at(text_of(source), line));
}

std::string Inquiry::author_of(const facts::Moment& moment) const {
  if (!moment.commit.empty()) return fmt::format("commit {:.10}", moment.commit);
  return project.is_a_change() ? "this change" : "an uncommitted change";
}

std::vector<Correction> Inquiry::correct(const Source& source, int line, const Replacements& replacements) const {
  return replace_on_line(text_of(source), line, replacements);
}

bool Inquiry::is_blind(const Source& source) const {
  return std::ranges::any_of(project.facts(), [&](const Fact& fact) {
    return fact.kind == Fact::Kind::unreadable && source.is_ruled_by(fact.place.file);
  });
}

}  // namespace rcg::stale
