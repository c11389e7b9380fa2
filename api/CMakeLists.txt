add_library(hipcts_api STATIC headers.cpp syntax_tree.cpp)
target_link_libraries(hipcts_api PRIVATE fmt::fmt-header-only nlohmann_json::nlohmann_json)
set_source_files_properties(syntax_tree.cpp PROPERTIES COMPILE_OPTIONS -O2)
if(NOT HIPCTS_BUILD_SUITE)
  return()
endif()

add_executable(hipcts-api generate.cpp)
target_link_libraries(hipcts-api PRIVATE hipcts_api fmt::fmt-header-only)
set_target_properties(hipcts-api PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")

set(sources "${PROJECT_BINARY_DIR}/generated/api")
set(data "${PROJECT_BINARY_DIR}/${HIPCTS_DATA_DIR}")
file(MAKE_DIRECTORY "${sources}" "${data}")
set(parsing "")
set(headers "")
if(HIPCTS_PLATFORM STREQUAL "amd")
  set(parsing "$<IF:$<BOOL:${HIPCTS_WERROR}>,strict,tolerant>" "${HIPCTS_HIP_INCLUDE_DIR}/hip"
              ${HIPCTS_HIP_ENVIRONMENT} "${HIPCTS_HIPCC}")
  file(GLOB headers "${HIPCTS_HIP_INCLUDE_DIR}/hip/hip_version.h"
                    "${HIPCTS_HIP_INCLUDE_DIR}/hip/hip_runtime_api.h")
  install(FILES "${data}/declarations.json" DESTINATION "${HIPCTS_DATA_DIR}")
endif()
set(outputs stand_ins.h rtc_stand_ins.h c_functions.inc enumerations.inc)
list(TRANSFORM outputs PREPEND "${sources}/")
add_custom_command(OUTPUT ${outputs} "${data}/declarations.json" "${data}/c-functions.txt"
                   COMMAND hipcts-api "${sources}" "${data}" ${parsing}
                   DEPENDS hipcts-api ${headers} COMMENT "Reading HIP's headers" VERBATIM)
add_custom_target(hipcts_api_sources DEPENDS ${outputs})
