rcg_module(related PUBLIC rcg_diff rcg_model PRIVATE rcg_judge rcg_support)
