rcg_module(graph PUBLIC rcg_model PRIVATE rcg_support)
