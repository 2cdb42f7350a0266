rcg_python_tests(settings providers review)
