rcg_test(semantic rcg_semantic)

find_package(Python3 REQUIRED COMPONENTS Interpreter)
file(GLOB scripts CONFIGURE_DEPENDS "*_test.py")
foreach(script IN LISTS scripts)
  cmake_path(GET script STEM name)
  add_test(NAME semantic.${name} COMMAND Python3::Interpreter -B "${script}")
  set_tests_properties(semantic.${name} PROPERTIES LABELS semantic TIMEOUT 300 ENVIRONMENT
                       "RCG_BINARY=$<TARGET_FILE:rcg>;PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/providers")
endforeach()

# For tests/integration/local-models.sh.
add_executable(model_probe ../integration/local_models/model_probe.cpp)
set_target_properties(model_probe PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
target_include_directories(model_probe PRIVATE "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(model_probe PRIVATE rcg_providers)
rcg_warnings(model_probe)
