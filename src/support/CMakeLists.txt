rcg_module(support PUBLIC fmt::fmt PRIVATE dep::nettle dep::pcre2 dep::utf8proc dep::xxhash)
