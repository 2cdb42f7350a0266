rcg_test(commands rcg_commands rcg_harness)
