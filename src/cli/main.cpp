#include "cli/commands.hpp"
#include "rcg/server/worker.hpp"

int main(int argc, char** argv) {
  namespace cli = rcg::cli;
  return static_cast<int>(cli::run(
      {
          {"check", "Find the rules that contradict each other", cli::define_check},
          {"diff", "Show what a change does to the rules, and which conflicts it brings", cli::define_diff},
          {"rules", "List the rules as rcg understands them", cli::define_rules},
          {"score", "Break the coherence score down by finding and by rule", cli::define_score},
          {"explain", "Show what an agent is told for a file or an action, and what wins", cli::define_explain},
          {"classify", "Say how two rules stand to each other for a file and a task", cli::define_classify},
          {"accept", "Record that a finding is intended", cli::define_accept},
          {"propose", "Check a rule before it is written", cli::define_propose},
          {"cdr", "Write a decision record for each conflict, or apply the choices made in them", cli::define_cdr},
          {"ingest", "Put the corpus, or its history, in the store", cli::define_ingest},
          {"models", "Download the local models of --semantic, or list them", cli::define_models},
          {"init", "Set up the configuration, the hook and a GitHub workflow", cli::define_init},
          {"hook", "Install, uninstall or run the pre-commit hook", cli::define_hook},
          {"log", "List the commits that changed the rules", cli::define_log},
          {"blame", "Name the commit that introduced a finding or a rule", cli::define_blame},
          {"notes", "Keep each commit's score and findings in git notes", cli::define_notes},
          {"query", "Ask the graph a question in SQL", cli::define_query},
          {"graph", "Export the graph as Mermaid, Graphviz, Cypher or JSON", cli::define_graph},
          {"eval", "Compare methods of labelling pairs of rules, on cases with known answers", cli::define_eval},
          {"impact", "List the rules that a rule, a file or a change affects", cli::define_impact},
          {"plan", "Order the rules by their dependencies", cli::define_plan},
          {"coverage", "Find the paragraphs of a document that no rule covers", cli::define_coverage},
          {"rollup", "Group the results of running rules by how the rules relate", cli::define_rollup},
          {"cache", "List, export, import or clear the replies of models", cli::define_cache},
          {"report", "Write an HTML page with the history, the conflicts and a path explorer", cli::define_report},
          {"serve", "Answer the same questions over HTTP", cli::define_serve},
          {"mcp", "Answer an agent's questions over the Model Context Protocol", cli::define_mcp},
          {rcg::server::kWorkerCommand, "", cli::define_worker},
      },
      argc, argv));
}
