rcg_python_tests(action providers review)
