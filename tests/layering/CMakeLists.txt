find_package(Python3 REQUIRED COMPONENTS Interpreter)
add_test(NAME layering COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/layering_test.py")
set_tests_properties(layering PROPERTIES LABELS layering)
