find_package(Threads REQUIRED)
rcg_module(process PUBLIC rcg_support Threads::Threads)
