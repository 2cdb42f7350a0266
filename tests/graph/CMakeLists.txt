rcg_test(graph rcg_graph)
