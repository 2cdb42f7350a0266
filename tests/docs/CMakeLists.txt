rcg_python_tests(docs)
