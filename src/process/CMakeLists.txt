rcg_module(process PUBLIC rcg_support)
