rcg_module(judge PUBLIC rcg_model PRIVATE rcg_support rcg_glob rcg_vocabulary)
