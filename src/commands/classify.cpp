#include <fmt/format.h>

#include <charconv>

#include "commands/arguments/task_context.hpp"
#include "rcg/commands/explain.hpp"
#include "rcg/formats/agents.hpp"
#include "rcg/formats/append.hpp"
#include "rcg/support/error.hpp"
#include "rcg/support/text.hpp"

namespace rcg::commands {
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

// Where each of the two stands: one line, or all the lines of a text.
using PlacePair = std::array<Place, 2>;

PlacePair places_of(const RefPair& refs, const Corpus& corpus) {
  const auto place_of = [&](const RuleRef& ref) { return Place{resolved_path(corpus, ref.file), ref.line, ref.line}; };
  return {place_of(refs[0]), place_of(refs[1])};
}

std::string_view without_front_matter(std::string_view text) {
  const auto close = text.starts_with("---") ? text.find("\n---") : std::string_view::npos;
  return close == std::string_view::npos ? text : text.substr(std::min(text.find('\n', close + 1), text.size()));
}

// A whole document takes the place of its file, unless the other rule is there too. Anything else goes at the end.
std::optional<formats::Appended> file_with_text(std::string_view format, const std::string& bytes,
                                                const std::string& text, bool is_shared) {
  if (!has_text(text, "\n")) {
    const bool has_bullet = text.starts_with("- ") || text.starts_with("* ");
    return formats::append_rule(format, bytes, text.substr(has_bullet ? 2 : 0));
  }
  auto appended = formats::append_markdown(format, bytes, without_front_matter(text));
  const bool is_document = !appended || text.starts_with("---");
  return bytes.empty() || (is_document && !is_shared) ? formats::Appended{text, 1} : appended;
}

// Writes the texts into an overlay of `input`.
PlacePair add_texts(engine::Engine& engine, const RefPair& refs, engine::Input& input) {
  engine::Input for_all_agents = input;
  for_all_agents.agent.clear();
  for_all_agents.uses_models = false;
  const Corpus corpus = engine.parse(for_all_agents).snapshot.corpus;
  PlacePair places = places_of(refs, corpus);
  std::map<std::string, std::string> contents;
  for (std::size_t which = 0; which < refs.size(); ++which) {
    const std::optional<std::string>& text = refs.at(which).text;
    if (!text) continue;
    Place& place = places.at(which);
    const RuleFile* file = corpus.file(place.file);
    if (file == nullptr) input.also_included.push_back(place.file);
    std::string& bytes =
        contents.try_emplace(place.file, file != nullptr ? read_file(*input.files, place.file) : "").first->second;
    const auto written = file_with_text(file != nullptr ? file->format : formats::format_of_path(place.file), bytes,
                                        *text, places[0].file == places[1].file);
    if (!written) throw Error(fmt::format("{} has no place for this text; name a Markdown file", place.file));
    bytes = written->bytes;
    place.line = written->line;
    place.end_line = 1 + static_cast<int>(std::ranges::count(bytes, '\n'));
  }
  input = engine::with_overlay(input, {contents.begin(), contents.end()});
  return places;
}

explain::Operand operand_of(const RefPair& refs, const PlacePair& places, std::size_t which, bool has_judge,
                            Corpus& corpus) {
  const RuleRef& ref = refs.at(which);
  const Place& lines = places.at(which);
  const RuleFile* file = corpus.file(lines.file);
  if (file == nullptr)
    throw Error(fmt::format("{} is not among the rule files that rcg reads; `rcg rules` lists them", ref.file));
  explain::Operand operand{.stand_in = {.text = ref.text.value_or(""), .place = lines, .scope = file->scope}};
  std::vector<Statement*> own;
  for (std::size_t i = 0; i < corpus.statements.size(); ++i) {
    const Place& place = corpus.statements[i].place;
    if (place.file != lines.file || place.line > lines.end_line || lines.line > place.end_line) continue;
    own.push_back(&corpus.statements[i]);
    if (own.back()->is_rule) operand.rules.push_back(i);
  }
  if (!ref.text) return operand;
  // A model may see a rule where the extractor sees none.
  if (operand.rules.empty() && has_judge && !own.empty()) {
    operand.rules.push_back(static_cast<std::size_t>(own.back() - corpus.statements.data()));
  }
  // A text has no place to report, and is no neighbour of any other rule.
  const int offset = explain::first_line_of_texts * static_cast<int>(which + 1);
  own.push_back(&operand.stand_in);
  for (Statement* statement : own) {
    statement->place.line += offset;
    statement->place.end_line += offset;
    statement->column = statement->end_column = 0;
  }
  return operand;
}

// Why the agent to which `corpus` is narrowed does not get the rule, or "".
std::string why_withheld(const Place& place, const Corpus& corpus, const std::string& agent) {
  if (agent.empty()) return "";
  const std::string_view title = formats::describe_agent(agent).title;
  const RuleFile* file = corpus.file(place.file);
  if (file == nullptr) return fmt::format("{} is not loaded by {}.", place.file, title);
  if (!formats::is_cut_off(*file, agent, place.line)) return "";
  return fmt::format("The size cap of {} cuts off {}:{}.", title, place.file, place.line);
}

explain::Classification classify_at(policy::Assessment subject, const RefPair& refs, const PlacePair& places,
                                    const std::array<std::string, 2>& withheld, const explain::Work& work,
                                    providers::Judge* judge) {
  Corpus& corpus = subject.snapshot.corpus;
  std::array operands{operand_of(refs, places, 0, judge != nullptr, corpus),
                      operand_of(refs, places, 1, judge != nullptr, corpus)};
  operands[0].unloaded = withheld[0];
  operands[1].unloaded = withheld[1];
  return explain::classify(corpus, subject.all_findings(),
                           review::standing_verdicts(corpus, subject.policy.reviews, subject.policy.glossary),
                           operands[0], operands[1], work, extract::Extractor(subject.policy.glossary), judge);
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

explain::Classification classify(engine::Workspace& workspace, const engine::State& state, const RuleRef& a,
                                 const RuleRef& b, const TaskContext& context, providers::Judge* judge) {
  engine::Engine& engine = workspace.engine();
  engine::Input input = workspace.input(state);
  if (judge != nullptr) workspace.guard_replies(input);
  const RefPair refs = in_plain_form({a, b});
  std::optional<PlacePair> with_texts;
  if (refs[0].text || refs[1].text) with_texts = add_texts(engine, refs, input);
  policy::Assessment subject = engine.assess(input);
  const Corpus& corpus = subject.snapshot.corpus;
  const explain::Work work = work_of(context, subject);
  PlacePair places = with_texts.value_or(places_of(refs, corpus));
  const std::array withheld{why_withheld(places[0], corpus, work.agent), why_withheld(places[1], corpus, work.agent)};
  if (!withheld[0].empty() || !withheld[1].empty()) {
    input.agent.clear();
    subject = engine.assess(input);
    places = with_texts.value_or(places_of(refs, corpus));
  }
  return classify_at(std::move(subject), refs, places, withheld, work, judge);
}

explain::Classification classify(policy::Assessment subject, const RuleRef& a, const RuleRef& b,
                                 const TaskContext& context, providers::Judge* judge) {
  const RefPair refs = in_plain_form({a, b});
  const PlacePair places = places_of(refs, subject.snapshot.corpus);
  const explain::Work work = work_of(context, subject);
  return classify_at(std::move(subject), refs, places, {}, work, judge);
}

bool needs_second_opinion(const explain::Classification& by_analyser) {
  return by_analyser.incompatibility.answer != explain::Step::Answer::yes &&
         by_analyser.label != explain::Label::disjoint_applicability;
}

}  // namespace rcg::commands
