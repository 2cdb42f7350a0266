rcg_module(results PUBLIC rcg_diff rcg_related rcg_explain rcg_graph rcg_model rcg_policy PRIVATE rcg_support)
