rcg_module(repo PUBLIC rcg_model PRIVATE rcg_process rcg_support dep::git2 dep::nettle)
