#include "rcg/report/evaluation.hpp"

#include <fmt/format.h>

#include <map>

#include "rcg/support/escape.hpp"
#include "report/json_parts.hpp"
#include "report/phrases.hpp"

namespace rcg::report {
namespace {

using Grid = std::vector<std::vector<std::string>>;

// The first column to the left and the others to the right. All cells are ASCII.
std::string grid_text(const Grid& rows, std::string_view indent) {
  std::vector<std::size_t> widths(rows.front().size());
  for (const auto& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  std::string text;
  for (const auto& row : rows) {
    text += fmt::format("{}{:<{}}", indent, row.front(), widths.front());
    for (std::size_t i = 1; i < row.size(); ++i) text += fmt::format("  {:>{}}", row[i], widths[i]);
    text += '\n';
  }
  return text;
}

std::string share_text(const eval::Share& share) { return share ? fmt::format("{:.1f}%", *share * 100) : "-"; }

std::string overview_of(const eval::Evaluation& evaluation) {
  Grid rows{{"method", "precision", "recall", "accuracy", "macro F1", "stability", "unanswered", "calls", "tokens in",
             "tokens out"}};
  for (const eval::Run& run : evaluation.runs) {
    const eval::Metrics metrics = eval::measure(evaluation.cases, run);
    rows.push_back({run.method, share_text(metrics.labels.front().precision), share_text(metrics.labels.front().recall),
                    share_text(metrics.accuracy), share_text(metrics.macro_f1), share_text(metrics.stability),
                    std::to_string(metrics.unanswered), std::to_string(run.cost.calls),
                    std::to_string(run.cost.input_tokens), std::to_string(run.cost.output_tokens)});
  }
  return grid_text(rows, "") + fmt::format("\n{}. Precision and recall are those of {}.\n",
                                           counted(evaluation.cases.size(), "case"), eval::kConflict);
}

std::string confusion_of(const eval::Metrics& metrics) {
  Grid rows{{"right \\ predicted", "conflict", "override", "compatible", "disjoint", "insufficient", "none",
             "precision", "recall"}};
  const std::vector<std::string> labels = eval::label_names();
  for (std::size_t label = 0; label < labels.size(); ++label) {
    std::vector<std::string>& row = rows.emplace_back(1, labels[label]);
    for (const std::size_t count : metrics.confusion[label]) row.push_back(std::to_string(count));
    row.push_back(share_text(metrics.labels[label].precision));
    row.push_back(share_text(metrics.labels[label].recall));
  }
  return grid_text(rows, "  ");
}

std::string causes_of_no_answer(const eval::Run& run) {
  std::string text;
  for (const auto* predictions : {&run.predictions, &run.swapped}) {
    std::map<std::string, std::size_t> causes;
    for (const eval::Prediction& prediction : *predictions) {
      if (prediction.label.empty()) ++causes[prediction.reason];
    }
    for (const auto& [cause, count] : causes) {
      text += fmt::format("  no answer to {}: {}\n",
                          counted(count, predictions == &run.swapped ? "swapped case" : "case"), printable(cause));
    }
  }
  return text;
}

std::string misses_of(const std::vector<eval::Case>& cases, const eval::Run& run) {
  const auto said = [](const eval::Prediction& prediction) {
    return prediction.label.empty() ? "no answer" : prediction.label;
  };
  std::string text;
  for (std::size_t i = 0; i < cases.size(); ++i) {
    const eval::Prediction& prediction = run.predictions[i];
    const bool differs_swapped = !run.swapped.empty() && run.swapped[i].label != prediction.label;
    if (prediction.label == cases[i].label && !differs_swapped) continue;
    text += fmt::format("  {} ({}): {}{}\n    {}\n", printable(cases[i].id), cases[i].label, said(prediction),
                        differs_swapped ? ", but swapped " + said(run.swapped[i]) : "",
                        printable(clipped(prediction.reason)));
  }
  return text.empty() ? "" : '\n' + text;
}

Json share_json(const eval::Share& share) { return share ? Json(rounded(*share)) : Json(); }

Json cost_json(const eval::Cost& cost) {
  return {{"calls", cost.calls}, {"input_tokens", cost.input_tokens}, {"output_tokens", cost.output_tokens}};
}

Json prediction_json(const eval::Prediction& prediction) {
  return {{"label", or_null(prediction.label)}, {"reason", prediction.reason}};
}

Json run_json(const std::vector<eval::Case>& cases, const eval::Run& run) {
  const eval::Metrics metrics = eval::measure(cases, run);
  Json json{{"method", run.method},
            {"model", or_null(run.model)},
            {"precision", share_json(metrics.labels.front().precision)},
            {"recall", share_json(metrics.labels.front().recall)},
            {"accuracy", share_json(metrics.accuracy)},
            {"macro_f1", share_json(metrics.macro_f1)},
            {"stability", share_json(metrics.stability)},
            {"unanswered", metrics.unanswered},
            {"cost", cost_json(run.cost)},
            {"cost_with_swap", cost_json(run.total_cost)}};
  const std::vector<std::string> labels = eval::label_names();
  for (std::size_t right = 0; right < labels.size(); ++right) {
    const eval::LabelScore& score = metrics.labels[right];
    json["labels"][labels[right]] = {
        {"precision", share_json(score.precision)}, {"recall", share_json(score.recall)}, {"f1", share_json(score.f1)}};
    for (std::size_t said = 0; said <= labels.size(); ++said) {
      json["confusion"][labels[right]][said < labels.size() ? labels[said] : "none"] = metrics.confusion[right][said];
    }
  }
  for (std::size_t i = 0; i < cases.size(); ++i) {
    Json entry{{"id", cases[i].id}, {"expected", cases[i].label}};
    entry.update(prediction_json(run.predictions[i]));
    entry["swapped"] = run.swapped.empty() ? Json() : prediction_json(run.swapped[i]);
    json["cases"].push_back(std::move(entry));
  }
  return json;
}

}  // namespace

std::string evaluation_text(const eval::Evaluation& evaluation, bool with_misses) {
  std::string text;
  for (const eval::Run& run : evaluation.runs) {
    text += fmt::format("{}{}\n{}{}{}\n", run.method, run.model.empty() ? "" : " with " + printable(run.model),
                        confusion_of(eval::measure(evaluation.cases, run)), causes_of_no_answer(run),
                        with_misses ? misses_of(evaluation.cases, run) : "");
  }
  return text + overview_of(evaluation);
}

std::string evaluation_json(const eval::Evaluation& evaluation) {
  return json_document(
      {{"case_count", evaluation.cases.size()},
       {"methods", array_of(evaluation.runs, [&](const eval::Run& run) { return run_json(evaluation.cases, run); })}});
}

}  // namespace rcg::report
