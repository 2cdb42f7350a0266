#include <memory>

#include "cli/commands.hpp"
#include "cli/graph_options.hpp"
#include "rcg/commands/graph.hpp"
#include "rcg/report/graph.hpp"
#include "rcg/support/error.hpp"

namespace rcg::cli {
namespace {

struct QueryOptions : GraphOptions {
  std::optional<std::string> sql;
  std::optional<std::string> history;
  std::optional<double> seconds;
  std::size_t rows = commands::Query().row_limit;
};

}  // namespace

Action define_query(Arguments& arguments) {
  const auto options = std::make_shared<QueryOptions>();
  arguments.text("SQL", options->sql, "One SELECT statement, in SQLite's dialect");
  options->declare_subject(arguments);
  arguments.text("--history", options->history, "Query the commits of A..B, or all that lead to a revision", "RANGE");
  arguments.exclusive("--history", "--rev");
  arguments.exclusive("--history", "--staged");
  arguments.positive("--timeout", options->seconds, "Stop the query after this long (default: 10)", "SECONDS");
  arguments.bounded("--limit", options->rows, 1, 1'000'000'000,
                    "Cut the answer off after this many rows (default: 10000)", "ROWS");
  options->declare_format(arguments, Formats::markdown_too);
  options->declare_work(arguments);
  options->models.timeout_flag = "--model-timeout";
  options->declare_models(arguments);
  arguments.examples(
      "  rcg query \"SELECT file, line, text FROM rules WHERE action_class = 'deploy'\"\n"
      "  rcg query --history HEAD \"SELECT subject, score FROM commits JOIN snapshots USING (snapshot)\"\n"
      "  rcg query \"SELECT name FROM sqlite_schema WHERE type = 'view'\"");
  return [options] {
    if (!options->sql) throw Error("give a query, such as \"SELECT file, line, text FROM rules\"");
    commands::Query query{*options->sql, options->subject.state, options->history};
    if (options->seconds) query.time_limit = std::chrono::milliseconds(static_cast<long>(*options->seconds * 1000));
    query.row_limit = options->rows;
    options->answer([&](engine::Workspace& workspace) {
      const results::QueryResult result = commands::query(workspace, query);
      options->print_beside(result.diagnostics);
      return report::render(result, options->format);
    });
    return Exit::passed;
  };
}

}  // namespace rcg::cli
