rcg_python_tests(providers)
