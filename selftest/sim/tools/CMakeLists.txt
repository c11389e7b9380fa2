if(NOT HIPCTS_BUILD_SUITE OR NOT HIPCTS_PLATFORM STREQUAL "amd")
  return()
endif()

add_executable(hipsim_tools_tests tools_test.cpp)
add_dependencies(hipsim_tools_tests hipsim)
target_link_libraries(hipsim_tools_tests PRIVATE GTest::gmock GTest::gtest_main)
target_compile_definitions(hipsim_tools_tests PRIVATE
  HIPSIM_LAUNCHER="$<TARGET_FILE:hipsim>" HIPCC="${HIPCTS_HIPCC}"
  HIP_LIBRARY="${HIPCTS_HIP_LIBRARY}" SOURCES="${CMAKE_CURRENT_SOURCE_DIR}")
add_test(NAME hipsim_tools COMMAND hipsim_tools_tests)
set_tests_properties(hipsim_tools PROPERTIES LABELS selftest TIMEOUT 300)
