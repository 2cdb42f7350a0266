rcg_python_tests(reference providers review semantic)
