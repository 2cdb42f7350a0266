#include "app/trial.hpp"

#include <algorithm>

#include "app/acceptance.hpp"
#include "app/analyser.hpp"
#include "app/project_files.hpp"
#include "app/rule_edit.hpp"
#include "rcg/detect/analyse.hpp"
#include "rcg/support/text.hpp"

namespace rcg::app {

Trial::Trial(const report::Assessment& subject, std::filesystem::path root)
    : subject_(subject), root_(std::move(root)), extractor_(subject.policy.glossary) {}

report::Assessment Trial::with_proposal(const std::string& file, const std::string& text) {
  const std::string& bytes = bytes_of(file);
  const bool ends_open = !bytes.empty() && !bytes.ends_with('\n');
  const int line = static_cast<int>(std::ranges::count(bytes, '\n')) + (ends_open ? 2 : 1);
  proposal_place_ = {file, line, line};
  proposal_ = text;

  report::Assessment trial = subject_;
  Corpus& corpus = trial.snapshot.corpus;
  std::erase_if(corpus.statements, [&](const Statement& rule) { return rule.place.file == file; });
  std::ranges::move(rules_of(*corpus.file(file), bytes, text), std::back_inserter(corpus.statements));
  std::ranges::stable_sort(corpus.statements, {},
                           [](const Statement& rule) -> const std::string& { return rule.place.file; });
  trial.snapshot.findings = analyse(corpus).findings;
  trial.score = detect::score(corpus.statements, trial.snapshot.findings);
  trial.accepted.clear();
  apply_acceptances(trial, false);
  return trial;
}

bool Trial::is_proposed(const Statement& rule) const { return rule.place == proposal_place_; }

bool Trial::is_prose(const Statement& rule) {
  if (is_proposed(rule)) return true;
  const RuleFile& file = *subject_.snapshot.corpus.file(rule.place.file);
  const std::vector<Passage> passages = formats::parse(file.format, bytes_of(file.path)).passages;
  const auto own = std::ranges::lower_bound(passages, rule.place.line, {}, &Passage::end_line);
  return own != passages.end() && (own->kind == PassageKind::paragraph || own->kind == PassageKind::list_item ||
                                   own->kind == PassageKind::entry);
}

bool Trial::settles(const Statement& rule, const std::string& wording, const Statement& rival) {
  Corpus corpus;
  for (const std::string& path : std::set{rule.place.file, rival.place.file}) {
    const RuleFile& file = corpus.files.emplace_back(*subject_.snapshot.corpus.file(path));
    std::optional<std::string> bytes = bytes_of(path);
    if (path == rule.place.file && !is_proposed(rule)) bytes = with_rule_replaced(file, *bytes, rule, wording);
    if (!bytes) return false;
    const std::string& proposal = is_proposed(rule) ? wording : proposal_;
    std::ranges::move(rules_of(file, *bytes, path == proposal_place_.file ? proposal : ""),
                      std::back_inserter(corpus.statements));
  }
  // A heading such as "Don't" would turn the wording around.
  const std::vector<Statement> alone =
      extractor_.extract({{.kind = PassageKind::list_item, .text = wording}}).statements;
  const auto is_reworded = [&](const Statement& read) {
    return read.place.file == rule.place.file && (read.place.line == rule.place.line) && has_text(wording, read.text);
  };
  for (const Statement& read : corpus.statements) {
    if (read.is_rule && is_reworded(read) && std::ranges::find(alone, read.id, &Statement::id) == alone.end())
      return false;
  }
  const auto holds = [&](const Side& side, const auto& wanted) {
    return std::ranges::any_of(side.members(), [&](std::size_t member) { return wanted(corpus.statements[member]); });
  };
  // The rule's copies would change with it.
  const auto is_rival = [&](const Statement& read) { return read.id != rule.id || read.id == rival.id; };
  return std::ranges::none_of(analyse(corpus).findings, [&](const Finding& finding) {
    return finding.severity != Severity::info && ((holds(finding.a, is_reworded) && holds(finding.b, is_rival)) ||
                                                  (holds(finding.b, is_reworded) && holds(finding.a, is_rival)));
  });
}

const std::string& Trial::bytes_of(const std::string& path) {
  if (!bytes_.contains(path)) bytes_[path] = read_project_file(root_, path).value_or("");
  return bytes_.at(path);
}

std::vector<Statement> Trial::rules_of(const RuleFile& file, const std::string& bytes, const std::string& proposal) {
  std::vector<Passage> passages = formats::parse(file.format, bytes).passages;
  if (!proposal.empty()) {
    const bool is_list = file.format == "rule-list";
    Passage added{is_list ? PassageKind::entry : PassageKind::list_item, proposal, proposal_place_.line,
                  proposal_place_.line};
    // What the front matter declares holds for the whole file.
    if (!is_list && !passages.empty()) added.declared = passages.front().declared;
    added.declared.accepts.clear();
    passages.push_back(std::move(added));
  }
  std::vector<Statement> rules = extractor_.extract(passages).statements;
  for (Statement& rule : rules) place_in(file, rule);
  return rules;
}

Analysis Trial::analyse(Corpus& corpus) const {
  const config::Config& config = subject_.policy.config;
  config::apply_precedence(config, corpus);
  return detect::analyse(corpus,
                         {.strict_precedence = config.strict_precedence, .block_confidence = config.block_confidence});
}

}  // namespace rcg::app
