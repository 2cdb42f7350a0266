#include <fmt/format.h>

#include <charconv>

#include "app/analyser.hpp"
#include "app/imagined_files.hpp"
#include "app/occasion.hpp"
#include "app/rule_edit.hpp"
#include "rcg/app/explain.hpp"
#include "rcg/formats/agents.hpp"
#include "rcg/support/error.hpp"
#include "rcg/support/hash.hpp"
#include "rcg/support/text.hpp"

namespace rcg::app {
namespace {

using RefPair = std::array<RuleRef, 2>;

// In a fixed order, so that the caller's order cannot show in the answer.
RefPair in_plain_form(RefPair refs) {
  for (RuleRef& ref : refs) {
    ref.file = plain_corpus_path(ref.file);
    if (ref.file.empty() || ref.file.ends_with('/')) throw Error("each rule needs the path of its file");
    if (!ref.text) continue;
    ref.text = plain_text(*ref.text, "the rule for " + ref.file);
    if (ref.text->empty()) throw Error(fmt::format("the rule for {} is empty", ref.file));
  }
  std::ranges::sort(refs, {}, [](const RuleRef& ref) { return std::tie(ref.file, ref.text, ref.line); });
  return refs;
}

const RuleFile* find_file_or_alias(const Corpus& corpus, const std::string& path) {
  const auto file = std::ranges::find_if(
      corpus.files, [&](const RuleFile& known) { return known.path == path || contains(known.aliases, path); });
  return file == corpus.files.end() ? nullptr : &*file;
}

void add_missing_files(const RefPair& refs, const config::Config& config, Corpus& corpus) {
  std::map<std::string, std::string> texts;
  for (const RuleRef& ref : refs) {
    if (ref.text && find_file_or_alias(corpus, ref.file) == nullptr) texts.emplace(ref.file, *ref.text);
  }
  if (texts.empty()) return;
  const auto missing = texts;
  // A real file may shadow an imagined one.
  for (const RuleFile& file : corpus.files) texts.emplace(file.path, "");
  for (RuleFile& file : imagined_files(texts, config)) {
    if (missing.contains(file.path)) corpus.files.push_back(std::move(file));
  }
  std::ranges::sort(corpus.files, {}, &RuleFile::path);
}

std::vector<Passage> passages_of_text(const std::string& text, const RuleFile& file) {
  const bool is_list = file.format == "rule-list";
  if (has_text(text, "\n")) return formats::parse(file.format, text).passages;
  const bool has_bullet = text.starts_with("- ") || text.starts_with("* ");
  return {{is_list ? PassageKind::entry : PassageKind::list_item, text.substr(has_bullet ? 2 : 0), 1, 1}};
}

// The lines of its file that a reference covers. A text's are far from all others.
Place lines_of(const RefPair& refs, std::size_t which, const std::string& path) {
  constexpr int span = explain::first_line_of_texts;
  const int first = span * static_cast<int>(which + 1);
  return refs.at(which).text ? Place{path, first, first + span - 1}
                             : Place{path, refs.at(which).line, refs.at(which).line};
}

// Puts the texts among the corpus's rules. Returns, for each rule that was there, its new index.
std::vector<std::size_t> add_texts(const RefPair& refs, const config::Policy& policy, bool has_judge, Corpus& corpus) {
  add_missing_files(refs, policy.config, corpus);
  std::optional<extract::Extractor> extractor;
  for (std::size_t which = 0; which < refs.size(); ++which) {
    const std::optional<std::string>& text = refs.at(which).text;
    const RuleFile* file = find_file_or_alias(corpus, refs.at(which).file);
    if (!text || file == nullptr) continue;
    if (!extractor) extractor.emplace(policy.glossary);
    const int offset = lines_of(refs, which, file->path).line;
    std::vector<Statement> read = extractor->extract(passages_of_text(*text, *file)).statements;
    // A model may see a rule where the extractor sees none.
    std::erase_if(read, [](const Statement& statement) { return !statement.is_rule; });
    if (read.empty() && has_judge)
      read.push_back({.id = content_hash(*text), .text = *text, .is_rule = true, .clauses = {Clause{}}});
    for (Statement& rule : read) {
      rule.place = {"", rule.place.line + offset, rule.place.end_line + offset};
      place_in(*file, corpus.statements.emplace_back(std::move(rule)));
    }
  }
  std::ranges::stable_sort(corpus.statements, {},
                           [](const Statement& rule) -> const std::string& { return rule.place.file; });
  if (extractor) config::apply_precedence(policy.config, corpus);
  std::vector<std::size_t> moved_to;
  for (std::size_t rule = 0; rule < corpus.statements.size(); ++rule) {
    if (corpus.statements[rule].place.line < explain::first_line_of_texts) moved_to.push_back(rule);
  }
  return moved_to;
}

std::vector<Finding> findings_after_move(const report::Assessment& subject, const std::vector<std::size_t>& moved_to) {
  std::vector<Finding> findings = subject.snapshot.findings;
  for (const report::AcceptedFinding& accepted : subject.accepted) findings.push_back(accepted.finding);
  for (Finding& finding : findings) {
    for (Side* side : {&finding.a, &finding.b}) {
      side->statement = moved_to.at(side->statement);
      for (std::size_t& copy : side->copies) copy = moved_to.at(copy);
    }
  }
  return findings;
}

explain::Operand operand_of(const RefPair& refs, std::size_t which, const Corpus& corpus) {
  const RuleRef& ref = refs.at(which);
  const RuleFile* file = find_file_or_alias(corpus, ref.file);
  if (file == nullptr)
    throw Error(fmt::format("{} is not among the rule files that rcg reads; `rcg rules` lists them", ref.file));
  const Place lines = lines_of(refs, which, file->path);
  explain::Operand operand{.stand_in = {.text = ref.text.value_or(""), .place = lines, .scope = file->scope}};
  for (const std::size_t rule : corpus.rules()) {
    const Place& place = corpus.statements[rule].place;
    if (place.file == file->path && place.line <= lines.end_line && lines.line <= place.end_line)
      operand.rules.push_back(rule);
  }
  return operand;
}

// Why the agent to which `corpus` is narrowed does not get the rule, or "".
std::string why_withheld(const RuleRef& ref, const Corpus& corpus, const std::string& agent) {
  if (agent.empty()) return "";
  const std::string_view title = formats::describe_agent(agent).title;
  const RuleFile* file = find_file_or_alias(corpus, ref.file);
  if (file == nullptr) return fmt::format("{} is not loaded by {}.", ref.file, title);
  if (ref.text || !formats::is_cut_off(*file, agent, ref.line)) return "";
  return fmt::format("The size cap of {} cuts off {}:{}.", title, ref.file, ref.line);
}

// `without_agent` gives the same state of the corpus for all agents.
explain::Classification classify_in(report::Assessment subject, const RefPair& refs, const Occasion& occasion,
                                    providers::Judge* judge, const std::function<report::Assessment()>& without_agent) {
  const explain::Work work = work_of(occasion, subject);
  Corpus& corpus = subject.snapshot.corpus;
  std::vector<Finding> findings =
      findings_after_move(subject, add_texts(refs, subject.policy, judge != nullptr, corpus));
  const std::array withheld{why_withheld(refs[0], corpus, work.agent), why_withheld(refs[1], corpus, work.agent)};
  if (!withheld[0].empty() || !withheld[1].empty()) {
    subject = without_agent();
    findings = findings_after_move(subject, add_texts(refs, subject.policy, judge != nullptr, corpus));
  }
  std::array operands{operand_of(refs, 0, corpus), operand_of(refs, 1, corpus)};
  operands[0].unloaded = withheld[0];
  operands[1].unloaded = withheld[1];
  return explain::classify(corpus, findings, operands[0], operands[1], work,
                           extract::FragmentReader(subject.policy.glossary), judge);
}

}  // namespace

RuleRef rule_at(const std::string& place) {
  const auto colon = place.rfind(':');
  const std::string_view digits = colon == std::string::npos ? "" : std::string_view(place).substr(colon + 1);
  int line = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), line);
  if (error != std::errc() || end != digits.end() || colon == 0 || line < 1 || line >= explain::first_line_of_texts)
    throw Error(fmt::format("'{}' is not FILE:LINE, as in AGENTS.md:12", place));
  return {place.substr(0, colon), line};
}

explain::Classification classify(Workspace& workspace, const State& state, const RuleRef& a, const RuleRef& b,
                                 const Occasion& occasion, providers::Judge* judge) {
  const RefPair refs = in_plain_form({a, b});
  return classify_in(rules(workspace, state).subject, refs, occasion, judge, [&] {
    Workspace for_all({workspace.root_on_disk(), true}, {}, workspace.is_storing());
    return rules(for_all, state).subject;
  });
}

explain::Classification classify(report::Assessment subject, const RuleRef& a, const RuleRef& b,
                                 const Occasion& occasion, providers::Judge* judge) {
  return classify_in(std::move(subject), in_plain_form({a, b}), occasion, judge, [] { return report::Assessment(); });
}

explain::Classification classify(const RuleRef& a, const RuleRef& b, const Occasion& occasion,
                                 providers::Judge* judge) {
  return classify_in({}, in_plain_form({a, b}), occasion, judge, [] { return report::Assessment(); });
}

bool needs_second_opinion(const explain::Classification& by_analyser) {
  return by_analyser.incompatibility.answer != explain::Step::Answer::yes &&
         by_analyser.label != explain::Label::disjoint_applicability;
}

}  // namespace rcg::app
