if(NOT HIPCTS_BUILD_SUITE OR NOT HIPCTS_PLATFORM STREQUAL "amd")
  return()
endif()

hipcts_add_hip_program(hipsim_bugs SOURCE bugs.hip OPTIONS -g)
list(GET HIPCTS_RESOLVED_ARCHITECTURES 0 architecture)
add_executable(hipsim_check_tests check_test.cpp)
add_dependencies(hipsim_check_tests hipsim hipsim_bugs)
target_link_libraries(hipsim_check_tests PRIVATE fmt::fmt GTest::gmock GTest::gtest_main)
target_compile_definitions(hipsim_check_tests PRIVATE
  HIPSIM_LAUNCHER="$<TARGET_FILE:hipsim>" BUGS="$<TARGET_FILE:hipsim_bugs>"
  BUGS_SOURCE="${CMAKE_CURRENT_SOURCE_DIR}/bugs.hip" ARCHITECTURE="${architecture}")
add_test(NAME hipsim_check COMMAND hipsim_check_tests)
set_tests_properties(hipsim_check PROPERTIES LABELS selftest TIMEOUT 300)
