rcg_test(vocabulary rcg_vocabulary)
