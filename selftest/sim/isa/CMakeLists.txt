add_executable(hipsim_isa_tests decoding_test.cpp example.cpp image_test.cpp memory_test.cpp
               lane_loop_test.cpp matrix_test.cpp residency_test.cpp scalar_test.cpp
               small_float_test.cpp vector_test.cpp)
target_link_libraries(hipsim_isa_tests PRIVATE hipsim_isa GTest::gtest_main)
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set_target_properties(hipsim_isa_tests PROPERTIES UNITY_BUILD ON)
endif()
add_test(NAME hipsim_isa COMMAND hipsim_isa_tests)
set_tests_properties(hipsim_isa PROPERTIES LABELS selftest TIMEOUT 120)
