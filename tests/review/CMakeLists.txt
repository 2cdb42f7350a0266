rcg_python_tests(review providers)
