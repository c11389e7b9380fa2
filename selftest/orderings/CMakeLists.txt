# Only `ci/matrix orderings` needs it, so it is built when it is asked for.
add_executable(hipcts-orderings EXCLUDE_FROM_ALL main.cpp model.cpp trace.cpp)
set_source_files_properties(model.cpp trace.cpp PROPERTIES COMPILE_OPTIONS -O2)
target_link_libraries(hipcts-orderings PRIVATE hipcts_runner CLI11::CLI11)
