find_package(OpenMP REQUIRED COMPONENTS CXX)
# On one file only: the flag changes macros that the precompiled header was built with.
set_source_files_properties(threads/openmp.cpp PROPERTIES COMPILE_OPTIONS "${OpenMP_CXX_FLAGS}"
                            SKIP_PRECOMPILE_HEADERS ON)
target_link_libraries(hipcts PRIVATE ${OpenMP_CXX_LIBRARIES})
