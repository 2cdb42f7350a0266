#include "server/answers.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <map>

#include "rcg/commands/check.hpp"
#include "rcg/commands/decide.hpp"
#include "rcg/commands/diff.hpp"
#include "rcg/commands/explain.hpp"
#include "rcg/commands/graph.hpp"
#include "rcg/commands/report.hpp"
#include "rcg/commands/review.hpp"
#include "rcg/report/explain.hpp"
#include "rcg/report/graph.hpp"
#include "rcg/report/overview.hpp"
#include "rcg/report/review.hpp"
#include "rcg/support/error.hpp"
#include "rcg/support/escape.hpp"

namespace rcg::server {
namespace {

namespace fs = std::filesystem;

template <class Value>
std::optional<Value> given(const Job& job, const char* name) {
  if (!job.arguments.contains(name)) return std::nullopt;
  return job.arguments.at(name).get<Value>();
}

struct Question {
  const Job& job;
  engine::Workspace& workspace;

  std::optional<std::string> text(const char* name) const { return given<std::string>(job, name); }
  bool flag(const char* name) const { return job.arguments.contains(name); }
  std::string format() const { return job.arguments.at("format"); }
  engine::State state() const { return {text("rev"), flag("staged")}; }

  Outcome reply(const results::Result& result) const {
    return {.text = report::render(result, format(), {.root = workspace.root()})};
  }

  // For a result of which only the JSON holds the diagnostics.
  Outcome reply(std::string rendered, const std::vector<Diagnostic>& diagnostics) const {
    Outcome outcome{.text = std::move(rendered)};
    if (format() == "json") return outcome;
    for (const Diagnostic& each : diagnostics) {
      outcome.warnings.push_back(
          printable(each.place.file.empty() ? each.message : each.place.file + ": " + each.message));
    }
    return outcome;
  }
};

// The path from the corpus root, with a final '/' for a folder.
// A client learns nothing of what is outside the corpus, not even whether it exists.
std::string inside_corpus(const std::string& path) {
  std::error_code error;
  const fs::path root = fs::current_path();
  const fs::path relative = fs::weakly_canonical(root / path, error).lexically_relative(root);
  if (error || relative.empty() || *relative.begin() == "..") {
    throw Error(fmt::format("'{}' is not a path in the repository", path));
  }
  return (path.ends_with('/') || fs::is_directory(relative, error) ? relative / "" : relative).generic_string();
}

commands::TaskContext context_of(const Question& q) {
  const std::optional<std::string> target = q.text("target");
  return {target ? inside_corpus(*target) : "", q.text("task").value_or("")};
}

commands::RuleRef rule_of(const std::string& place, const std::optional<std::string>& text) {
  commands::RuleRef rule = text ? commands::RuleRef{place, 0, text} : commands::rule_at(place);
  rule.file = inside_corpus(rule.file);
  return rule;
}

Outcome answer_explain(const Question& q) {
  return {.text = report::render(commands::explain(q.workspace, q.state(), context_of(q)), q.format(),
                                 {.all = q.flag("all")})};
}

Outcome answer_classify(const Question& q) {
  const commands::RuleRef a = rule_of(q.text("a").value(), q.text("a_text"));
  const commands::RuleRef b = rule_of(q.text("b").value(), q.text("b_text"));
  return {.text = report::render(commands::classify(q.workspace, q.state(), a, b, context_of(q)), q.format())};
}

Outcome answer_report(const Question& q) {
  commands::OverviewRequest request{q.state(), q.job.repository, !q.flag("no_history"), q.text("since")};
  if (q.text("target")) request.targets.push_back(context_of(q).target);
  return {.text = report::render_html(commands::overview(q.workspace, request, [](std::size_t, std::size_t) {}))};
}

Outcome answer_check(const Question& q) { return q.reply(commands::check(q.workspace, q.state())); }

Outcome answer_rules(const Question& q) { return q.reply(commands::rules(q.workspace, q.state())); }

Outcome answer_score(const Question& q) { return q.reply(commands::score(q.workspace, q.state())); }

Outcome answer_diff(const Question& q) {
  return q.reply(commands::compare(q.workspace, {q.text("range"), q.flag("staged"), q.text("policy_from") == "base"}));
}

Outcome answer_ingest(const Question& q) {
  const std::optional<std::string> range = q.text("range");
  return q.reply(range ? commands::ingest_history(q.workspace, *range) : commands::ingest(q.workspace, q.state()));
}

Outcome answer_propose(const Question& q) {
  return q.reply(commands::propose(q.workspace, q.text("text").value(), inside_corpus(q.text("into").value())));
}

Outcome answer_query(const Question& q) {
  commands::Query query{q.text("sql").value(), q.state(), q.text("history")};
  query.row_limit = given<std::size_t>(q.job, "limit").value_or(query.row_limit);
  const results::QueryResult result = commands::query(q.workspace, query);
  return q.reply(report::render(result, q.format()), result.diagnostics);
}

Outcome answer_export(const Question& q) {
  const results::ExportResult result =
      commands::export_graph(q.workspace, {q.state(), q.job.repository, q.flag("conflicts")});
  return q.reply(report::render(result, q.format()), result.graph.diagnostics);
}

Outcome answer_review_next(const Question& q) {
  const results::TaskResult task = commands::next_task(q.workspace, {q.text("range"), q.flag("staged")});
  const bool is_whole = q.format() == "json" || task.id.empty();
  return q.reply(is_whole ? report::render_task(task, q.format() == "json")
                          : report::render_task_page(task, given<std::size_t>(q.job, "page").value_or(1)),
                 task.diagnostics);
}

Outcome answer_review_submit(const Question& q) {
  const Json& reply = q.job.arguments.at("reply");
  const results::ReviewResult result = commands::submit_reply(
      q.workspace, reply.is_string() ? reply.get<std::string>() : compact_json(reply), q.text("by"));
  return q.reply(report::render_review(result, q.format() == "json"), result.diagnostics);
}

}  // namespace

Outcome answer(const Job& job, bool use_store) {
  const std::map<std::string, Outcome (*)(const Question&)> answers{
      {"check", answer_check},
      {"classify", answer_classify},
      {"explain", answer_explain},
      {"report", answer_report},
      {"diff", answer_diff},
      {"export", answer_export},
      {"ingest", answer_ingest},
      {"propose", answer_propose},
      {"query", answer_query},
      {"rules", answer_rules},
      {"score", answer_score},
      {"review_next", answer_review_next},
      {"review_submit", answer_review_submit},
  };
  engine::Overrides overrides{.min_score = given<double>(job, "min_score"), .agent = given<std::string>(job, "agent")};
  overrides.audience = engine::audience_of_format(job.arguments.value("format", "json"));
  if (const auto precedence = given<std::string>(job, "precedence")) {
    overrides.strict_precedence = precedence == "strict";
  }
  engine::Workspace workspace({".", true}, overrides, use_store);
  Outcome outcome = answers.at(job.operation)({job, workspace});
  for (const std::string& note : workspace.notes()) fmt::print(stderr, "rcg: note: {}\n", printable(note));
  return outcome;
}

}  // namespace rcg::server
