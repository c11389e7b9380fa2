# Lets one build start on every runtime of its soname. This library has a stand-in for each function
# of the runtime, without symbol versions, and programs link to those. Since it names the runtime as
# its auxiliary filter, the loader takes a stand-in only for a function that the runtime lacks.

execute_process(COMMAND "${CMAKE_NM}" --dynamic --defined-only "${HIPCTS_HIP_LIBRARY}"
                OUTPUT_VARIABLE exported COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL " T (_Z[0-9]+|__)?hip[A-Za-z0-9_]+@@hip_[0-9]+\\.[0-9]+" exported "${exported}")
file(READ first_releases.txt first_releases)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS first_releases.txt
             "${HIPCTS_HIP_LIBRARY}")

set(stand_ins "#include \"common/missing/missing_function.h\"\n")
foreach(line IN LISTS exported)
  string(REGEX MATCH " T (.+)@@hip_(.+)" ignored "${line}")
  set(symbol "${CMAKE_MATCH_1}")
  set(release "${CMAKE_MATCH_2}")
  if(first_releases MATCHES "\n${symbol} +([0-9.]+)")
    set(release "${CMAKE_MATCH_1}")
  endif()
  string(REPLACE "." ", " release "${release}")
  # The stand-ins call this one.
  if(NOT symbol STREQUAL "hipRuntimeGetVersion")
    string(APPEND stand_ins "extern \"C\" void ${symbol}() "
                            "{ hipcts::end_test_for_missing(\"${symbol}\", ${release}); }\n")
  endif()
endforeach()
file(CONFIGURE OUTPUT stand_ins.cpp CONTENT "${stand_ins}" @ONLY)

add_library(missing_hip SHARED missing_function.cpp "${CMAKE_CURRENT_BINARY_DIR}/stand_ins.cpp")
target_link_libraries(missing_hip PRIVATE hipcts_hip fmt::fmt-header-only)
target_link_options(missing_hip PRIVATE "LINKER:--auxiliary,libamdhip64.so.${HIPCTS_HIP_MAJOR}")
install(TARGETS missing_hip LIBRARY DESTINATION "${HIPCTS_LIB_DIR}")
