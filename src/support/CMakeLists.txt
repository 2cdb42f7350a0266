rcg_module(support PUBLIC fmt::fmt PRIVATE dep::utf8proc dep::xxhash)
