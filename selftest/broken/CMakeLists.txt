add_library(hipcts_broken MODULE broken_stack.cpp)
target_compile_definitions(hipcts_broken PRIVATE __HIP_PLATFORM_AMD__)
target_include_directories(hipcts_broken SYSTEM PRIVATE "${HIPCTS_HIP_INCLUDE_DIR}")
target_link_libraries(hipcts_broken PRIVATE ${CMAKE_DL_LIBS})

add_executable(hipcts-broken known_failures.cpp)
target_compile_definitions(hipcts-broken PRIVATE LIBRARY="$<TARGET_FILE:hipcts_broken>")
target_link_libraries(hipcts-broken PRIVATE hipcts_runner CLI11::CLI11)
add_dependencies(hipcts-broken hipcts_broken)

list(GET HIPCTS_RESOLVED_ARCHITECTURES 0 architecture)
add_executable(broken-selftest verdicts_test.cpp)
target_compile_definitions(broken-selftest PRIVATE
  SAMPLE_BIN_DIR="$<TARGET_FILE_DIR:hipcts-run>"
  FIXTURES_DIR=""
  LIBRARY="$<TARGET_FILE:hipcts_broken>"
  ARCHITECTURE="${architecture}"
  CTEST_PROGRAM="${CMAKE_CTEST_COMMAND}")
target_link_libraries(broken-selftest PRIVATE
  GTest::gmock GTest::gtest_main nlohmann_json::nlohmann_json)
add_dependencies(broken-selftest hipcts_broken)
add_test(NAME selftest.broken COMMAND broken-selftest)
set_tests_properties(selftest.broken PROPERTIES LABELS selftest TIMEOUT 600)
