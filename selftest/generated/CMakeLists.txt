add_executable(generator-selftest evaluator_test.cpp search_test.cpp)
hipcts_use_harness(generator-selftest)
target_link_libraries(generator-selftest PRIVATE hipcts_generator GTest::gtest_main)

add_test(NAME selftest.generator COMMAND generator-selftest)
set_tests_properties(selftest.generator PROPERTIES LABELS selftest TIMEOUT 300
                     ENVIRONMENT "HOST_COMPILER=${CMAKE_CXX_COMPILER}")
