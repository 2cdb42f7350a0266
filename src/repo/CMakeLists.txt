rcg_module(repo PUBLIC rcg_model rcg_support PRIVATE rcg_process dep::git2 dep::nettle)
