add_executable(hipcts-sample sample/main.cpp sample/tests.cpp)
target_link_libraries(hipcts-sample PRIVATE hipcts_program)
