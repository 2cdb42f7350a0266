rcg_test(semantic rcg_semantic)

rcg_python_tests(semantic providers)

# For tests/integration/local-models.sh.
add_executable(model_probe ../integration/local_models/model_probe.cpp)
set_target_properties(model_probe PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
target_include_directories(model_probe PRIVATE "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(model_probe PRIVATE rcg_providers)
rcg_warnings(model_probe)
