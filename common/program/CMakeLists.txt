# Everything that a test program needs apart from HIP.
add_library(hipcts_program STATIC
  command_line.cpp
  execution.cpp
  fresh_process.cpp
  host_facts.cpp
  program.cpp
  registry.cpp
  runner_link.cpp
  unbuilt.cpp
  worker.cpp)
target_link_libraries(hipcts_program
  PUBLIC GTest::gtest GTest::gmock fmt::fmt Threads::Threads
  PRIVATE CLI11::CLI11)

# Compiled together, the files pay for GoogleTest's headers once.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set_target_properties(hipcts_program PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endif()
