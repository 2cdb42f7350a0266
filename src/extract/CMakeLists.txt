rcg_module(extract PUBLIC rcg_model PRIVATE rcg_support rcg_vocabulary dep::stemmer dep::utf8proc)
