#pragma once

#include "cli/command_line.hpp"

namespace rcg::cli {

Action define_accept(Arguments& arguments);
Action define_agents(Arguments& arguments);
Action define_blame(Arguments& arguments);
Action define_cache(Arguments& arguments);
Action define_cdr(Arguments& arguments);
Action define_check(Arguments& arguments);
Action define_checks(Arguments& arguments);
Action define_classify(Arguments& arguments);
Action define_completion(Arguments& arguments);
Action define_coverage(Arguments& arguments);
Action define_declarations(Arguments& arguments);
Action define_diff(Arguments& arguments);
Action define_eval(Arguments& arguments);
Action define_explain(Arguments& arguments);
Action define_fix(Arguments& arguments);
Action define_gc(Arguments& arguments);
Action define_graph(Arguments& arguments);
Action define_hook(Arguments& arguments);
Action define_impact(Arguments& arguments);
Action define_ingest(Arguments& arguments);
Action define_init(Arguments& arguments);
Action define_log(Arguments& arguments);
Action define_lsp(Arguments& arguments);
Action define_manual(Arguments& arguments);
Action define_mcp(Arguments& arguments);
Action define_models(Arguments& arguments);
Action define_notes(Arguments& arguments);
Action define_plan(Arguments& arguments);
Action define_propose(Arguments& arguments);
Action define_query(Arguments& arguments);
Action define_report(Arguments& arguments);
Action define_review(Arguments& arguments);
Action define_rollup(Arguments& arguments);
Action define_rules(Arguments& arguments);
Action define_score(Arguments& arguments);
Action define_serve(Arguments& arguments);
Action define_worker(Arguments& arguments);

}  // namespace rcg::cli
