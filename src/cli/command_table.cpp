#include "cli/command_table.hpp"

#include "cli/commands.hpp"
#include "rcg/server/worker.hpp"

namespace rcg::cli {

std::vector<Task> all_tasks() {
  return {
      {"Find conflicts",
       {
           {"check", "Find the rules that contradict each other", define_check},
           {"diff", "Show what a change does to the rules, and which conflicts it brings", define_diff},
           {"checks", "List the checks and what fails the gate, or explain one check", define_checks},
           {"review", "Have a model or your coding agent read the rules, and record what it finds", define_review},
           {"rules", "List the rules as rcg understands them", define_rules},
           {"score", "Break the coherence score down by finding and by rule", define_score},
       }},
      {"Understand what applies",
       {
           {"explain", "Show what an agent is told for a file or an action, and what wins", define_explain},
           {"agents", "Show which agent loads which file, when, and at what cost", define_agents},
           {"classify", "Say how two rules stand to each other for a file and a task", define_classify},
       }},
      {"Decide on conflicts",
       {
           {"fix", "Correct the rules where the repository proves them out of date", define_fix},
           {"accept", "Record that a finding is intended", define_accept},
           {"propose", "Check a rule before it is written", define_propose},
           {"cdr", "Write a decision record for each conflict, or apply the choices made in them", define_cdr},
       }},
      {"Work with git",
       {
           {"init", "Set up the configuration, the hooks, the review skill and a GitHub workflow", define_init},
           {"hook", "Install, uninstall or run the pre-commit hook, or answer a coding agent's", define_hook},
           {"log", "List the commits that changed the rules", define_log},
           {"blame", "Name the commit that introduced a finding or a rule", define_blame},
           {"notes", "Keep each commit's score and findings in git notes", define_notes},
       }},
      {"Explore the graph",
       {
           {"query", "Ask the graph a question in SQL", define_query},
           {"graph", "Export the graph as Mermaid, Graphviz, Cypher or JSON", define_graph},
           {"impact", "List the rules that a rule, a file or a change affects", define_impact},
           {"plan", "Order the rules by their dependencies", define_plan},
           {"coverage", "Find the paragraphs of a document that no rule covers", define_coverage},
           {"rollup", "Group the results of running rules by how the rules relate", define_rollup},
       }},
      {"Share with people and programs",
       {
           {"report", "Write an HTML page with the history, the conflicts and a path explorer", define_report},
           {"serve", "Answer the same questions over HTTP", define_serve},
           {"mcp", "Answer an agent's questions over the Model Context Protocol", define_mcp},
           {"lsp", "Check the rules in an editor, over the Language Server Protocol", define_lsp},
       }},
      {"Use models",
       {
           {"models", "Download the local models of --semantic, or list them", define_models},
           {"cache", "List, export, import or clear the replies of models", define_cache},
           {"eval", "Compare methods of labelling pairs of rules, on cases with known answers", define_eval},
       }},
      {"Maintain",
       {
           {"ingest", "Put the corpus, or its history, in the store", define_ingest},
           {"gc", "Drop from the store what no ref reaches, and shrink it", define_gc},
           {"completion", "Print the completion script for bash, zsh or fish", define_completion},
           {"manual", "Print the man page", define_manual},
       }},
      {"", {{server::kWorkerCommand, "", define_worker}, {"declarations", "", define_declarations}}},
  };
}

}  // namespace rcg::cli
