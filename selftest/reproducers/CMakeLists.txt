add_executable(hipcts-reproducers command.cpp entries.cpp main.cpp trial.cpp)
target_link_libraries(hipcts-reproducers PRIVATE hipcts_runner CLI11::CLI11)
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set_target_properties(hipcts-reproducers PROPERTIES UNITY_BUILD ON)
endif()

add_test(NAME selftest.entries COMMAND hipcts-reproducers)
set_tests_properties(selftest.entries PROPERTIES LABELS selftest)
