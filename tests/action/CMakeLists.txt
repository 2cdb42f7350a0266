find_package(Python3 REQUIRED COMPONENTS Interpreter)
add_test(NAME action COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/action_test.py")
set_tests_properties(action PROPERTIES LABELS action TIMEOUT 300 ENVIRONMENT
                     "RCG_BINARY=$<TARGET_FILE:rcg>;PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/providers:${PROJECT_SOURCE_DIR}/tests/review")
