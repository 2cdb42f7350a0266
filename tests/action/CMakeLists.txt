find_package(Python3 REQUIRED COMPONENTS Interpreter)
foreach(subject action approval suggestions)
  add_test(NAME action_${subject} COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/${subject}_test.py")
  set_tests_properties(action_${subject} PROPERTIES LABELS action TIMEOUT 300 ENVIRONMENT
                       "RCG_BINARY=$<TARGET_FILE:rcg>;PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/providers:${PROJECT_SOURCE_DIR}/tests/review")
endforeach()
