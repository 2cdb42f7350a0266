find_package(Python3 REQUIRED COMPONENTS Interpreter)
file(GLOB scripts CONFIGURE_DEPENDS "*_test.py")
foreach(script IN LISTS scripts)
  cmake_path(GET script STEM name)
  add_test(NAME settings.${name} COMMAND Python3::Interpreter -B "${script}")
  set_tests_properties(settings.${name} PROPERTIES LABELS settings TIMEOUT 300 ENVIRONMENT
                       "RCG_BINARY=$<TARGET_FILE:rcg>;PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/providers:${PROJECT_SOURCE_DIR}/tests/review")
endforeach()
