find_package(Python3 REQUIRED COMPONENTS Interpreter)
add_test(NAME eval.eval_test COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/eval_test.py")
set_tests_properties(
  eval.eval_test PROPERTIES LABELS eval TIMEOUT 300 ENVIRONMENT
                            "RCG_BINARY=$<TARGET_FILE:rcg>;PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/providers")
