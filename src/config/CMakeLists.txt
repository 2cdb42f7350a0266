rcg_module(config PUBLIC rcg_model rcg_support PRIVATE rcg_glob dep::yaml)
