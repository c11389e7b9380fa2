add_executable(hipsim_driver_tests
  driver/driver_test.cpp driver/range_map_test.cpp driver/sharing_test.cpp
  launcher/launcher_test.cpp queue/aql_test.cpp queue/sdma_test.cpp)
add_dependencies(hipsim_driver_tests hipsim)
target_link_libraries(hipsim_driver_tests PRIVATE hipsim_driver GTest::gmock GTest::gtest_main)
target_compile_definitions(hipsim_driver_tests PRIVATE
  HIPSIM_LAUNCHER="$<TARGET_FILE:hipsim>" HIPSIM_LIBRARY="$<TARGET_FILE:hipsim_preload>")
add_test(NAME hipsim_driver COMMAND hipsim_driver_tests)
set_tests_properties(hipsim_driver PROPERTIES LABELS selftest TIMEOUT 120)

add_subdirectory(check)
add_subdirectory(isa)
add_subdirectory(programs)
add_subdirectory(tools)
