#include "server/operations.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "rcg/formats/agents.hpp"
#include "rcg/report/graph.hpp"

namespace rcg::server {
namespace {

using Kind = Parameter::Kind;

Parameter needed(const char* name, const char* help) { return {name, Kind::text, help, true}; }

std::vector<std::string> json_first(std::vector<std::string> formats) {
  std::stable_partition(formats.begin(), formats.end(), [](const std::string& format) { return format == "json"; });
  return formats;
}

// The table in two parts, after what its rows share.
struct Rows {
  const Parameter rev{"rev", Kind::revision, "Read this git revision, not the files on disk"};
  const Parameter staged{"staged", Kind::flag, "Read the index, not the files on disk", false, {}, "rev"};
  const Parameter precedence{"precedence",
                             Kind::text,
                             "strict: report every unranked pair that can fire together",
                             false,
                             {"default", "strict"}};
  const Parameter agent{"agent", Kind::text,
                        fmt::format("Only what this agent loads: {}", fmt::join(formats::agent_names(), ", "))};
  const std::vector<std::string> plain{"json", "text", "markdown"};
  const std::vector<std::string> for_ci = json_first(report::format_names());
  const Parameter target{"target", Kind::text, "The file or folder that the agent works on; it need not exist"};
  const Parameter task{"task", Kind::text, "What the agent is about to do, such as 'deploy to production'"};

  std::vector<Operation> about_rules() const;
  std::vector<Operation> about_the_graph() const;
};

std::vector<Operation> Rows::about_rules() const {
  return {
      {"explain",
       "GET",
       true,
       "Tell what applies to a file or a task",
       "Sums up what is loaded and at what cost, the conflicts and which rule wins, and what is stale. Give a target, "
       "a task or both. With a task it also lists the rules that bear on it.",
       plain,
       {target, task, agent, rev, staged, {"all", Kind::flag, "In text, list every rule after the summary"}}},
      {"classify",
       "GET",
       true,
       "Judge two rules",
       "Tells whether two rules conflict for a file and a task. The label is insufficient_evidence, "
       "disjoint_applicability, compatible, valid_override or unresolved_conflict, with the steps that led there.",
       plain,
       {needed("a", "One rule, as FILE:LINE. With `a_text`, the file alone"),
        needed("b", "The other rule, likewise"),
        {"a_text", Kind::text, "A rule to judge as if it stood in the file `a`"},
        {"b_text", Kind::text, "A rule to judge as if it stood in the file `b`"},
        target,
        task,
        agent,
        rev,
        staged}},
      {"propose",
       "POST",
       true,
       "Check a rule before it is written",
       "Tells whether a new rule would contradict those already there, and offers wordings that would not. Use it "
       "before adding a rule to AGENTS.md, CLAUDE.md or any other rule file. It writes nothing.",
       plain,
       {needed("text", "The rule, as it would be written"),
        needed("into", "The rule file that it is meant for, such as AGENTS.md. It need not exist"), agent}},
      {"check",
       "GET",
       true,
       "Find the rules that contradict each other",
       "Lists every conflict among the rule files, each with both rules, their places and the reason.",
       for_ci,
       {rev, staged, agent, precedence, {"min_score", Kind::fraction, "The status is `fail` under this score"}}},
      {"diff",
       "GET",
       true,
       "Show what a change does to the rules",
       "Lists the rules that a change adds, removes or alters, and the conflicts that it introduces or resolves. With "
       "`range` set to HEAD, it checks the edits that are not committed yet.",
       for_ci,
       {{"range", Kind::revision,
         "A..B, A...B, or a revision to compare the work tree with. By default, where this branch left the default "
         "branch"},
        {"staged", Kind::flag, "Compare the index with HEAD, or with the revision"},
        {"policy_from",
         Kind::text,
         "base: honour no acceptance, exclusion or loosened setting that the change adds",
         false,
         {"head", "base"}},
        agent,
        precedence}},
      {"score",
       "GET",
       true,
       "Break the coherence score down",
       "Gives the score from 0 to 1, and what each type of finding and each rule takes from it.",
       plain,
       {rev, staged, agent, precedence}},
      {"rules",
       "GET",
       false,
       "List the rules",
       "Lists the rule files, and every rule as rcg understands it.",
       plain,
       {rev, staged, agent}},
  };
}

std::vector<Operation> Rows::about_the_graph() const {
  return {
      {"query",
       "POST",
       true,
       "Ask the graph a question in SQL",
       "Runs one read-only SQLite SELECT over the rules and their relations, such as: SELECT file, line, text FROM "
       "rules WHERE action_class = 'deploy'. To list the views and their columns: SELECT v.name, group_concat(c.name) "
       "FROM sqlite_schema v, pragma_table_info(v.name) c WHERE v.type = 'view' GROUP BY 1",
       plain,
       {needed("sql", "One SELECT statement"),
        rev,
        staged,
        {"history",
         Kind::revision,
         "Query the commits of A..B, or all that lead to a revision",
         false,
         {},
         "rev staged"},
        {"limit", Kind::count, "Cut the answer off after this many rows (default: 10000)"}}},
      {"export",
       "GET",
       false,
       "Export the graph",
       "Gives the rules, files, actions and assets with the edges between them. The repository has its name on this "
       "server.",
       json_first(report::export_format_names()),
       {rev, staged, {"conflicts", Kind::flag, "Only the conflicts, and the rules in them"}}},
      {"report",
       "GET",
       false,
       "Make the HTML report",
       "Gives one page with coherence over time, the conflict graph, the findings and a path explorer.",
       {"html"},
       {rev,
        staged,
        {"since", Kind::revision, "Show the history after this revision only"},
        {"no_history", Kind::flag, "Leave the history out", false, {}, "since"},
        {"target", Kind::text, "A path that the explorer must explain"}}},
      {"ingest",
       "POST",
       false,
       "Put the corpus, or its history, in the store",
       "Analyses ahead of time, so that later requests find the work done.",
       plain,
       {rev,
        staged,
        {"range",
         Kind::revision,
         "Read every commit of A..B, or a revision's whole history",
         false,
         {},
         "rev staged"}}},
  };
}

// Only the user's own agent may write in the work tree, so these are tools and no routes.
std::vector<Operation> about_reviews() {
  return {
      {"review_next",
       "",
       true,
       "Get the next task of a review",
       "Gives the rule text that no reader has covered, with instructions for finding the contradictions in it. A long "
       "task comes in pages: read them all, then pass your reply to `review_submit`. Repeat until nothing is unread.",
       {"text", "json"},
       {{"range", Kind::revision, "Only what A..B, A...B or the edits since a revision bring"},
        {"staged", Kind::flag, "Only what the index changes"},
        {"page", Kind::count, "Which page of the task's text (default: 1)"}}},
      {"review_submit",
       "",
       true,
       "Record the reply to a task of a review",
       "Checks each quote, and records the verdicts in .rcg/review for the user to commit. A refused reply records "
       "nothing: mend it, and submit all of it again.",
       {"text", "json"},
       {{"reply", Kind::object, "The JSON object that the task asks for", true},
        {"by", Kind::text, "Your model's name, for the record"}},
       true},
  };
}

std::vector<Operation> make_operations() {
  const Rows rows;
  std::vector<Operation> table = rows.about_rules();
  for (Operation& operation : rows.about_the_graph()) table.push_back(std::move(operation));
  for (Operation& operation : about_reviews()) table.push_back(std::move(operation));
  return table;
}

}  // namespace

const std::vector<Operation>& operations() {
  static const std::vector<Operation> table = make_operations();
  return table;
}

const Operation* find_operation(std::string_view name) {
  const auto found = std::ranges::find(operations(), name, &Operation::name);
  return found == operations().end() ? nullptr : &*found;
}

std::vector<Parameter> with_format(const Operation& operation, const std::vector<std::string>& formats) {
  std::vector<Parameter> parameters = operation.parameters;
  parameters.push_back(
      {"format", Kind::text, fmt::format("The answer's format (default: {})", formats.front()), false, formats});
  return parameters;
}

std::string media_type_of(std::string_view format) {
  if (format == "json") return "application/json";
  if (format == "sarif") return "application/sarif+json";
  if (format == "html") return "text/html";
  if (format == "markdown") return "text/markdown";
  if (format == "graphviz") return "text/vnd.graphviz";
  return "text/plain";
}

}  // namespace rcg::server
