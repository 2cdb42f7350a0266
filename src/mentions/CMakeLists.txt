rcg_module(mentions PUBLIC rcg_model PRIVATE rcg_support rcg_vocabulary)
