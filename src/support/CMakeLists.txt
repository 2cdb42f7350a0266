rcg_module(support PUBLIC fmt::fmt PRIVATE dep::pcre2 dep::utf8proc dep::xxhash)
