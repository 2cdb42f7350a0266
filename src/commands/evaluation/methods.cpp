#include "commands/evaluation/methods.hpp"

#include <fmt/format.h>

#include <memory>

#include "commands/evaluation/batching_judge.hpp"
#include "rcg/commands/explain.hpp"
#include "rcg/eval/baselines.hpp"
#include "rcg/providers/llm.hpp"
#include "rcg/support/error.hpp"

namespace rcg::commands {
namespace {

using Cases = std::vector<eval::Case>;
using Predictions = std::vector<eval::Prediction>;
using SharedAssessment = std::shared_ptr<const policy::Assessment>;

template <class Work>
auto naming_the_case(const eval::Case& sample, const Work& work) {
  try {
    return work();
  } catch (const Error& error) {
    throw Error(fmt::format("case {}: {}", sample.id, error.what()));
  }
}

// With no store, so that made-up corpora stay out of the user's.
std::vector<SharedAssessment> assess_cases(const EvaluationContext& context, const Cases& cases,
                                           const std::string& extractor) {
  engine::Engine engine(std::nullopt, {.extractor = extractor}, &context.models);
  const auto assess = [&](const eval::Case& sample, const std::shared_ptr<FileSet>& files) {
    return naming_the_case(sample, [&] {
      return std::make_shared<policy::Assessment>(engine.assess({files, sample.id}));
    });
  };
  SharedAssessment of_own_files;
  std::vector<SharedAssessment> assessments;
  for (const eval::Case& sample : cases) {
    if (!sample.has_own_corpus && !of_own_files) of_own_files = assess(sample, context.own_files);
    const FileChanges files(sample.files.begin(), sample.files.end());
    assessments.push_back(sample.has_own_corpus ? assess(sample, overlay(no_files(ObjectFormat::sha1), files))
                                                : of_own_files);
  }
  return assessments;
}

const std::string& deciding_reason(const explain::Classification& result) {
  switch (result.label) {
    case explain::Label::insufficient_evidence:
      return result.evidence.reason;
    case explain::Label::disjoint_applicability:
      return result.applicability.reason;
    case explain::Label::valid_override:
      return result.precedence.reason;
    default:
      return result.incompatibility.reason;
  }
}

// Where `classify` would fall back on the built-in reading, or call a failed call a lack of evidence, this gives no
// answer: neither is the method's own.
eval::Prediction classify_case(const eval::Case& sample, const policy::Assessment& subject, BatchingJudge* judge,
                               bool analyser_first) {
  for (const Diagnostic& diagnostic : subject.snapshot.diagnostics) {
    const bool is_in_their_files = diagnostic.place.file == sample.a.file || diagnostic.place.file == sample.b.file;
    if (diagnostic.code == "unextracted_text" && is_in_their_files) {
      return {.reason = engine::cause_of_unextracted(diagnostic)};
    }
  }
  const auto classify_with = [&](providers::Judge* deciding) {
    return naming_the_case(sample, [&] {
      return classify(subject, {sample.a.file, sample.a.line}, {sample.b.file, sample.b.line},
                      {sample.target, sample.task}, deciding);
    });
  };
  explain::Classification result = classify_with(analyser_first ? nullptr : judge);
  if (analyser_first && needs_second_opinion(result)) result = classify_with(judge);
  if (auto problem = judge != nullptr ? judge->take_problem() : std::nullopt) return {.reason = std::move(*problem)};
  return {std::string(explain::name_of(result.label)), deciding_reason(result)};
}

// The models that take over steps of `classify`.
struct Pipeline {
  std::string extractor;
  std::string judge;
  bool analyser_first = false;
};

Predictions classify_cases(const EvaluationContext& context, const Cases& cases, const Pipeline& pipeline) {
  const std::vector<SharedAssessment> assessments = assess_cases(context, cases, pipeline.extractor);
  std::unique_ptr<BatchingJudge> judge;
  if (!pipeline.judge.empty()) judge = std::make_unique<BatchingJudge>(context.models.judge(pipeline.judge));
  Predictions predictions(cases.size());
  do {
    for (std::size_t i = 0; i < cases.size(); ++i) {
      predictions[i] = classify_case(cases[i], *assessments[i], judge.get(), pipeline.analyser_first);
    }
  } while (judge && judge->ask_waiting_pairs());
  return predictions;
}

Predictions keyword_method(const EvaluationContext& /*context*/, const Cases& cases) {
  Predictions predictions;
  for (const eval::Case& sample : cases) predictions.push_back(eval::by_keywords(sample));
  return predictions;
}

Predictions builtin_method(const EvaluationContext& context, const Cases& cases) {
  return classify_cases(context, cases, {});
}

Predictions local_method(const EvaluationContext& context, const Cases& cases) {
  return classify_cases(context, cases, {.judge = context.judge, .analyser_first = true});
}

Predictions llm_method(const EvaluationContext& context, const Cases& cases) {
  return eval::by_asking(*context.models.llm(context.llm), cases);
}

Predictions llm_review_method(const EvaluationContext& context, const Cases& cases) {
  return eval::by_asking_twice(*context.models.llm(context.llm), cases);
}

Predictions structured_method(const EvaluationContext& context, const Cases& cases) {
  return classify_cases(context, cases, {.extractor = context.llm, .judge = context.llm});
}

}  // namespace

std::vector<Method> all_methods() {
  return {
      {"keyword", Method::Needs::nothing, keyword_method},   {"builtin", Method::Needs::nothing, builtin_method},
      {"local", Method::Needs::judge, local_method},         {"llm", Method::Needs::llm, llm_method},
      {"llm-review", Method::Needs::llm, llm_review_method}, {"structured", Method::Needs::llm, structured_method},
  };
}

}  // namespace rcg::commands
