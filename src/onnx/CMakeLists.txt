# Optional: the library that runs local models. scripts/install-onnxruntime.sh provides what it needs.
set(onnxruntime_hints $ENV{ONNXRUNTIME_ROOT} "${PROJECT_SOURCE_DIR}/build-tools/onnxruntime")
find_path(ONNXRUNTIME_INCLUDE_DIR onnxruntime_cxx_api.h HINTS ${onnxruntime_hints}
          PATH_SUFFIXES include onnxruntime include/onnxruntime/core/session)
find_library(ONNXRUNTIME_LIBRARY onnxruntime HINTS ${onnxruntime_hints} PATH_SUFFIXES lib)
if(NOT ONNXRUNTIME_INCLUDE_DIR OR NOT ONNXRUNTIME_LIBRARY)
  message(STATUS "No ONNX Runtime, so no local models; scripts/setup-semantic.sh adds them")
  return()
endif()
find_path(PROTOZERO_INCLUDE_DIR protozero/pbf_writer.hpp REQUIRED)
find_library(SENTENCEPIECE_LIBRARY sentencepiece REQUIRED)
# The archive that rcg itself links cannot go into a shared library.
find_library(UTF8PROC_SHARED_LIBRARY utf8proc REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS "*.cpp")
add_library(rcg_onnx MODULE ${sources})
target_include_directories(rcg_onnx PRIVATE "${PROJECT_SOURCE_DIR}/include" "${PROJECT_SOURCE_DIR}/src")
target_include_directories(rcg_onnx SYSTEM PRIVATE "${ONNXRUNTIME_INCLUDE_DIR}" "${PROTOZERO_INCLUDE_DIR}")
target_link_libraries(rcg_onnx PRIVATE "${ONNXRUNTIME_LIBRARY}" "${SENTENCEPIECE_LIBRARY}" "${UTF8PROC_SHARED_LIBRARY}"
                      dep::nettle nlohmann_json::nlohmann_json)
set_target_properties(rcg_onnx PROPERTIES PREFIX "" OUTPUT_NAME rcg-onnx LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}"
                      CXX_VISIBILITY_PRESET hidden INSTALL_RPATH "$ORIGIN")
rcg_warnings(rcg_onnx)

# Left out of the package, which stays small: `cmake --install build --component local-models`.
install(TARGETS rcg_onnx DESTINATION lib/rcg COMPONENT local-models EXCLUDE_FROM_ALL)
file(GLOB runtime_files "${ONNXRUNTIME_LIBRARY}.*")
install(FILES ${runtime_files} DESTINATION lib/rcg COMPONENT local-models EXCLUDE_FROM_ALL)
