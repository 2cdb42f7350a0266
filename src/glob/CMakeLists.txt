rcg_module(glob PRIVATE rcg_support dep::utf8proc)
