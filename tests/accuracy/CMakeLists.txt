find_program(PYTHON python3 REQUIRED)
add_test(NAME accuracy_floor COMMAND "${PYTHON}" "${CMAKE_CURRENT_SOURCE_DIR}/floor.py" "$<TARGET_FILE:rcg>")
set_tests_properties(accuracy_floor PROPERTIES LABELS accuracy)
