find_package(Python3 REQUIRED COMPONENTS Interpreter)
file(GLOB scripts CONFIGURE_DEPENDS "*_test.py")
foreach(script IN LISTS scripts)
  cmake_path(GET script STEM name)
  add_test(NAME providers.${name} COMMAND Python3::Interpreter -B "${script}")
  set_tests_properties(providers.${name} PROPERTIES LABELS providers TIMEOUT 300 SKIP_RETURN_CODE 77 ENVIRONMENT
                                                    "RCG_BINARY=$<TARGET_FILE:rcg>")
endforeach()
