#include <fmt/format.h>

#include <algorithm>

#include "commands/editing/rewording.hpp"
#include "commands/editing/rule_edit.hpp"
#include "rcg/commands/decide.hpp"
#include "rcg/config/input.hpp"
#include "rcg/formats/append.hpp"
#include "rcg/model/outside.hpp"
#include "rcg/policy/gate.hpp"
#include "rcg/support/text.hpp"

namespace rcg::commands {
namespace {

std::string path_in_corpus(const engine::Workspace& workspace, const std::filesystem::path& file) {
  const std::filesystem::path root = workspace.root_on_disk();
  std::string path =
      std::filesystem::weakly_canonical(std::filesystem::absolute(file)).lexically_relative(root).generic_string();
  if (path.starts_with("../") || std::filesystem::is_directory(file)) {
    throw Error(fmt::format("'{}' is not a file below {}", file.string(), root.string()));
  }
  return path;
}

// The proposal is all that its file has from some line on.
bool is_from(const Place& start, const Statement& statement) {
  return statement.place.file == start.file && statement.place.line >= start.line;
}

// Makes a proposed rule the finding's side a. False if it has none.
bool lead_with_proposal(Finding& finding, const Corpus& corpus, const Place& start) {
  const auto promote = [&](Side& side) {
    const auto copy =
        std::ranges::find_if(side.copies, [&](std::size_t rule) { return is_from(start, corpus.statements[rule]); });
    if (!is_from(start, corpus.statements[side.statement]) && copy != side.copies.end())
      std::swap(side.statement, *copy);
    return is_from(start, corpus.statements[side.statement]);
  };
  if (promote(finding.a)) return true;
  if (!promote(finding.b)) return false;
  // In an override, side a is the winner.
  if (finding.type != FindingType::valid_override) std::swap(finding.a, finding.b);
  return true;
}

std::vector<results::Remedy> remedies_for(Reworder& reworder, const Corpus& corpus, const Finding& finding) {
  if (finding.severity == Severity::info) return {};
  const Statement& proposed = corpus.statements[finding.a.statement];
  const Statement& other = corpus.statements[finding.b.statement];
  const std::string where = fmt::format("`{}:{}`", other.place.file, other.place.line);
  const bool is_principle = corpus.file(other.place.file)->constitution;
  return {{"add_exception",
           is_principle ? "only the constitution itself can make one"
                        : "write the rule as an exception, and say when it applies",
           reworder.as_exception(proposed, other)},
          {"reword", "write it so that it agrees", reworder.in_agreement(proposed, other)},
          {"reject", "do not add the rule"},
          // The name that reports give an outside file means nothing to an agent.
          {"defer", "point to the other rule instead",
           is_outside(other.place.file) ? "" : reworder.in_deference(proposed, other)},
          {"update_other",
           fmt::format("{} {}{}", is_principle ? "amend the constitution at" : "change", where,
                       finding.b.copies.empty() ? "" : " and the places that say the same"),
           reworder.in_agreement(other, proposed)}};
}

void add_rules(const Place& start, results::ProposalResult& result) {
  const Corpus& corpus = result.subject.snapshot.corpus;
  const std::vector<std::size_t> rules = corpus.rules();
  for (const std::size_t rule : rules) {
    if (!is_from(start, corpus.statements[rule])) continue;
    Side& side = result.rules.emplace_back(Side{rule});
    for (const std::size_t other : rules) {
      if (other != rule && corpus.statements[other].id == corpus.statements[rule].id) side.copies.push_back(other);
    }
  }
}

void add_diagnostics(const Place& start, results::ProposalResult& result) {
  const Corpus& corpus = result.subject.snapshot.corpus;
  for (const policy::AcceptedFinding& accepted : result.subject.accepted) {
    Finding finding = accepted.finding;
    if (!lead_with_proposal(finding, corpus, start)) continue;
    const Place& other = corpus.statements[finding.b.statement].place;
    result.diagnostics.push_back(
        {accepted.sources.front().place, "accepted_conflict", Level::note,
         fmt::format("the proposal conflicts with {}:{}, but this acceptance covers that", other.file, other.line)});
  }
  if (result.rules.empty()) {
    result.diagnostics.push_back(
        {{},
         "not_a_rule",
         Level::warning,
         "rcg reads no rule in this text, so it checked nothing. Word it as an instruction, such as \"Never ...\""});
  }
  for (const Diagnostic& diagnostic : result.subject.snapshot.diagnostics) {
    if (diagnostic.level == Level::error || engine::is_model_gap(diagnostic))
      result.diagnostics.push_back({diagnostic.place, diagnostic.code, Level::warning, diagnostic.message});
  }
}

// Reports show the proposal on the line after the last of `bytes`, whatever had to come between them.
void show_as_next_line(const Place& start, const std::string& bytes, Corpus& corpus) {
  const bool ends_open = !bytes.empty() && !bytes.ends_with('\n');
  const int line = static_cast<int>(std::ranges::count(bytes, '\n')) + (ends_open ? 2 : 1);
  for (Statement& statement : corpus.statements) {
    if (is_from(start, statement)) statement.place = {start.file, line, line};
  }
}

}  // namespace

results::ProposalResult propose(engine::Workspace& workspace, const std::string& text,
                                const std::filesystem::path& file) {
  std::string rule_text = single_spaced(config::decode_text(text));
  if (rule_text.starts_with("- ") || rule_text.starts_with("* ")) rule_text.erase(0, 2);
  if (rule_text.empty()) throw Error("the proposed rule is empty");
  const std::string path = path_in_corpus(workspace, file);

  engine::Engine& engine = workspace.engine();
  engine::Input on_disk = workspace.input({});
  if (!std::filesystem::exists(file) && !on_disk.files->find(path))
    on_disk = engine::with_overlay(on_disk, {{path, ""}});
  engine::ParsedCorpus before = engine.parse(on_disk);
  const RuleFile* target = before.snapshot.corpus.file(path);
  if (target == nullptr) {
    throw Error(
        fmt::format("{} is not among the rule files that rcg reads; see `rcg rules`, and `include` and `agents` in {}",
                    path, before.policy.config.file));
  }
  const std::string bytes = read_file(*on_disk.files, path);
  const auto appended = formats::append_rule(target->format, bytes, rule_text);
  if (!appended) throw Error(fmt::format("{} has no place for this text; propose it for a Markdown file", path));
  const Place start{path, appended->line};
  const engine::Input proposed = engine::with_overlay(on_disk, {{path, appended->bytes}});
  engine::ParsedCorpus after = engine.parse(proposed);

  const semantic::Focus focus = engine.focus_on_change(before.snapshot.corpus, after.snapshot.corpus);
  results::ProposalResult result{engine.analyse(std::move(after), focus)};
  result.score_before = engine.analyse(std::move(before), focus).score.value;
  Corpus& corpus = result.subject.snapshot.corpus;
  add_rules(start, result);
  add_diagnostics(start, result);
  std::vector<std::size_t> rules;
  for (const Side& side : result.rules) rules.push_back(side.statement);
  result.related = related::related_to(result.subject.snapshot, result.subject.all_findings(), rules);
  result.status = policy::status_of(result.diagnostics);
  Reworder reworder(engine, proposed, result.subject);
  for (Finding finding : result.subject.snapshot.findings) {
    if (!lead_with_proposal(finding, corpus, start)) continue;
    result.status = std::max(result.status, policy::status_of(finding));
    result.objections.push_back({finding, remedies_for(reworder, corpus, finding)});
  }
  show_as_next_line(start, bytes, corpus);
  return result;
}

}  // namespace rcg::commands
