rcg_module(report
           PUBLIC rcg_eval rcg_explain rcg_model rcg_providers rcg_results rcg_related
           PRIVATE rcg_policy rcg_support nlohmann_json::nlohmann_json)
target_compile_definitions(rcg_report PRIVATE RCG_VERSION="${PROJECT_VERSION}")

rcg_embed(rcg_report page_style html/page.css)
rcg_embed(rcg_report page_script html/parts.js html/history.js html/graph.js html/findings.js html/agents.js html/explorer.js html/page.js)
