rcg_python_tests(eval providers)
