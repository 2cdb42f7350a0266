rcg_test(process rcg_process)
