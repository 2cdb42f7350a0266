#include "engine/llm_extractor.hpp"

#include <fmt/format.h>

#include <map>
#include <optional>

#include "rcg/engine/engine.hpp"
#include "rcg/providers/llm.hpp"
#include "rcg/support/text.hpp"

namespace rcg::engine {
namespace {

using providers::Json;

const std::map<std::string, Modality> kModalityNames{{"must", Modality::must},
                                                     {"must_not", Modality::must_not},
                                                     {"should", Modality::should},
                                                     {"should_not", Modality::should_not},
                                                     {"may", Modality::may}};
const std::map<std::string, Act::Gate> kGateNames{
    {"not_mentioned", Act::Gate::none}, {"ask_first", Act::Gate::ask_first}, {"unasked", Act::Gate::unasked}};

template <class Value>
Json one_of_keys(const std::map<std::string, Value>& names) {
  std::vector<std::string> keys;
  keys.reserve(names.size());
  for (const auto& name : names) keys.push_back(name.first);
  return providers::enum_schema(keys);
}

// Small models number their rules instead, which does no harm where there is but one sentence.
std::optional<std::size_t> sentence_of(const Json& rule, std::size_t sentences) {
  if (sentences == 1) return 0;
  if (rule["sentence"] < 1 || rule["sentence"] > sentences) return std::nullopt;
  return rule["sentence"].get<std::size_t>() - 1;
}

std::string fault_in_extraction(const Json& reply, const Json& data) {
  for (const Json& rule : reply["rules"]) {
    if (!sentence_of(rule, data["sentences"].size())) return "it names no sentence of the passage";
    if (trim(rule["action"].get<std::string>()).empty()) return "a rule has no action";
  }
  return "";
}

providers::Task extraction_task() {
  const Json text = providers::plain_schema("string");
  const Json rule = providers::object_schema({{"sentence", providers::plain_schema("integer")},
                                              {"action", text},
                                              {"modality", one_of_keys(kModalityNames)},
                                              {"approval", one_of_keys(kGateNames)},
                                              {"condition", text},
                                              {"exception", text}});
  return {
      "extract", "extracting",
      "You read one passage of a file that instructs an AI coding agent, and list the demands in it. `context` holds "
      "the headings and lead-ins above the passage, and `sentences` the passage itself, numbered.\n\n"
      "Write in English, whatever the passage's language. Keep names, paths, numbers and anything in backticks as "
      "they are. `topic` is what the context is about, in a few words, or empty.\n\n"
      "List one rule for each thing that a sentence demands, forbids or permits, and none for a sentence that only "
      "describes or introduces. Use the context: an item under \"Never:\" is forbidden.\n"
      "- sentence: the number of its sentence.\n"
      "- action: a plain verb and its object, with no negation and no pronoun, as in \"commit generated files\".\n"
      "- modality: must or must_not for an order, should or should_not for a preference, may for a permission.\n"
      "- approval: ask_first if a person must agree before the action, unasked if it is to be done without asking.\n"
      "- condition: when the rule applies, or empty.\n"
      "- exception: when it does not, or empty.\n\n"
      "For the sentence \"Don't resize the icons.\" under the heading \"Images\", the answer is:\n"
      R"({"topic":"images","rules":[{"sentence":1,"action":"resize the icons","modality":"must_not",)"
      R"("approval":"not_mentioned","condition":"","exception":""}]})",
      providers::object_schema({{"topic", text}, {"rules", providers::array_schema(rule)}}), fault_in_extraction};
}

// Where lines wrap is no part of the question, so wrapping them anew costs nothing.
providers::Question question_about(const extract::Excerpt& excerpt) {
  Json data{{"context", Json::array()}};
  for (const std::string& line : excerpt.context) data["context"].push_back(single_spaced(line));
  for (std::size_t i = 0; i < excerpt.sentences.size(); ++i) {
    data["sentences"].push_back({{"number", i + 1}, {"text", single_spaced(excerpt.sentences[i])}});
  }
  return {data, Json()};
}

std::vector<extract::Demand> demands_in(const Json& reply, std::size_t sentences) {
  std::vector<extract::Demand> demands;
  for (const Json& rule : reply["rules"]) {
    demands.push_back({sentence_of(rule, sentences).value_or(0), kModalityNames.at(rule["modality"]),
                       kGateNames.at(rule["approval"]), rule["action"], rule["condition"], rule["exception"]});
  }
  return demands;
}

Diagnostic not_extracted(const std::string& cause, const std::vector<int>& lines) {
  return {{"", lines.front(), lines.front()},
          "unextracted_text",
          Level::warning,
          fmt::format("{} {} only by the built-in extractor, the first on this line: {}", lines.size(),
                      lines.size() == 1 ? "passage was read" : "passages were read", cause)};
}

}  // namespace

LlmExtractor::LlmExtractor(providers::Session& models, const std::string& name) : llm_(models.llm(name)) {}

LlmExtractor::~LlmExtractor() = default;

std::string cause_of_unextracted(const Diagnostic& diagnostic) {
  return diagnostic.message.substr(diagnostic.message.find(": ") + 2);
}

void LlmExtractor::revise(std::vector<File>& files, const Glossary& glossary) {
  const extract::Extractor extractor(glossary);
  std::vector<std::vector<extract::Excerpt>> excerpts;
  std::vector<providers::Question> questions;
  for (const File& file : files) {
    for (const extract::Excerpt& excerpt : excerpts.emplace_back(extractor.excerpts_of(file.passages))) {
      questions.push_back(question_about(excerpt));
    }
  }
  const std::vector<providers::Answer> answers = llm_->ask(extraction_task(), questions);

  auto answer = answers.begin();
  for (std::size_t i = 0; i < files.size(); ++i) {
    auto& [passages, parsed] = files[i];
    std::map<std::string, std::vector<int>> lines_by_problem;
    for (extract::Excerpt& excerpt : excerpts[i]) {
      if (answer->problem.empty()) {
        excerpt.demands = demands_in(answer->value, excerpt.sentences.size());
      } else {
        lines_by_problem[answer->problem].push_back(passages[excerpt.passage].line);
      }
      ++answer;
    }
    extract::Extraction revised = extractor.extract(passages, excerpts[i]);
    parsed.statements = std::move(revised.statements);
    std::erase_if(parsed.diagnostics, [](const Diagnostic& old) { return old.code == "unanalysed_text"; });
    parsed.diagnostics.insert(parsed.diagnostics.end(), revised.diagnostics.begin(), revised.diagnostics.end());
    for (const auto& [problem, lines] : lines_by_problem) parsed.diagnostics.push_back(not_extracted(problem, lines));
  }
}

}  // namespace rcg::engine
