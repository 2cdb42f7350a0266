function(rcg_warnings target)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # GCC bug 105329: a false alarm on "literal" + std::string when optimising.
    target_compile_options(${target} PRIVATE -Wno-restrict)
  endif()
  if(RCG_WERROR)
    target_compile_options(${target} PRIVATE -Werror)
  endif()
endfunction()

# Builds every source below the current folder as the library rcg_NAME.
function(rcg_module name)
  cmake_parse_arguments(ARG "" "" "PUBLIC;PRIVATE" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "*.cpp")
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(rcg_${name} STATIC ${sources})
  target_include_directories(rcg_${name} PUBLIC "${PROJECT_SOURCE_DIR}/include" PRIVATE "${PROJECT_SOURCE_DIR}/src")
  target_link_libraries(rcg_${name} PUBLIC ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE})
  rcg_warnings(rcg_${name})
endfunction()

# Builds every source below the current folder as the test program NAME_test.
function(rcg_test name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "*.cpp")
  add_executable(${name}_test ${sources})
  set_target_properties(${name}_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
  target_include_directories(${name}_test PRIVATE "${PROJECT_SOURCE_DIR}/src" "${PROJECT_SOURCE_DIR}/tests")
  target_compile_definitions(${name}_test PRIVATE RCG_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(${name}_test PRIVATE ${ARGN} GTest::gmock GTest::gtest_main)
  # Optimising test code costs far more time than it saves.
  target_compile_options(${name}_test PRIVATE -O0)
  rcg_warnings(${name}_test)
  gtest_discover_tests(${name}_test DISCOVERY_TIMEOUT 60 PROPERTIES LABELS ${name} TIMEOUT 300)
endfunction()

# Runs each *_test.py of the current folder against rcg. The other arguments are the suites whose modules they import.
# A script that exits with 77 counts as skipped.
function(rcg_python_tests suite)
  find_package(Python3 REQUIRED COMPONENTS Interpreter)
  list(TRANSFORM ARGN PREPEND "${PROJECT_SOURCE_DIR}/tests/" OUTPUT_VARIABLE folders)
  list(JOIN folders ":" python_path)
  file(GLOB scripts CONFIGURE_DEPENDS "*_test.py")
  foreach(script IN LISTS scripts)
    cmake_path(GET script STEM name)
    add_test(NAME ${suite}.${name} COMMAND Python3::Interpreter -B "${script}")
    set_tests_properties(${suite}.${name} PROPERTIES LABELS ${suite} TIMEOUT 300 SKIP_RETURN_CODE 77 ENVIRONMENT
                         "RCG_BINARY=$<TARGET_FILE:rcg>;PYTHONPATH=${python_path}")
  endforeach()
endfunction()

# Compiles the text of FILES, one after another, into the target as `std::string_view rcg::embedded::NAME()`.
function(rcg_embed target name)
  set(literals "")
  foreach(file IN LISTS ARGN)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
    file(READ "${file}" text)
    string(APPEND literals "R\"embedded(${text})embedded\"")
    string(APPEND literals "\n")
  endforeach()
  set(source "${CMAKE_CURRENT_BINARY_DIR}/embedded_${name}.cpp")
  file(CONFIGURE OUTPUT "${source}" @ONLY CONTENT
       "#include <string_view>\nnamespace rcg::embedded {\nstd::string_view @name@() { return @literals@; }\n}\n")
  set_source_files_properties("${source}" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_sources(${target} PRIVATE "${source}")
endfunction()
