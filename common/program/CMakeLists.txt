# Everything that a test program needs apart from HIP.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(hipcts_program STATIC ${sources})
target_link_libraries(hipcts_program
  PUBLIC GTest::gtest GTest::gmock fmt::fmt Threads::Threads
  PRIVATE CLI11::CLI11)
# Each process registers every test, and unoptimised strings slow that by a third.
target_compile_options(hipcts_program PRIVATE -Og)

# Compiled together, the files pay for GoogleTest's headers once.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set_target_properties(hipcts_program PROPERTIES UNITY_BUILD ON)
endif()
