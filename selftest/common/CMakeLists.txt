# A test program whose tests go wrong on purpose, and the tests that read its output.
add_executable(hipcts-mistakes machine_checks.cpp mistakes.cpp planted_leaks.cpp
               "${PROJECT_SOURCE_DIR}/tests/main.cpp")
hipcts_target_device_sources(hipcts-mistakes SOURCES mistakes.hip)
hipcts_use_harness(hipcts-mistakes)

file(GLOB sources CONFIGURE_DEPENDS *_test.cpp reference/*.cpp)
add_executable(hipcts-selftest-common ${sources} "${PROJECT_SOURCE_DIR}/tests/litmus/outcomes.cpp")
hipcts_use_harness(hipcts-selftest-common)
target_link_libraries(hipcts-selftest-common PRIVATE GTest::gtest_main)
add_dependencies(hipcts-selftest-common hipcts-mistakes)

add_test(NAME selftest.common COMMAND hipcts-selftest-common)
set(environment "MISTAKES=$<TARGET_FILE:hipcts-mistakes>")
if(HIPCTS_BUILD_SIM)
  list(GET HIPCTS_RESOLVED_ARCHITECTURES 0 architecture)
  list(APPEND environment "HIPSIM=$<TARGET_FILE:hipsim>" "HIPSIM_FLAGS=--arch ${architecture}")
endif()
set_tests_properties(selftest.common PROPERTIES LABELS selftest TIMEOUT 300
                     ENVIRONMENT "${environment}")
