find_package(OpenMP COMPONENTS CXX)
set(flags -Wno-unknown-pragmas)
if(OpenMP_CXX_FOUND)
  separate_arguments(flags UNIX_COMMAND "${OpenMP_CXX_FLAGS}")
  target_link_libraries(hipcts PRIVATE ${OpenMP_CXX_LIBRARIES})
endif()
# On one file only: the flag changes macros that the precompiled header was built with.
set_source_files_properties(threads/openmp.cpp PROPERTIES COMPILE_OPTIONS "${flags}"
                            SKIP_PRECOMPILE_HEADERS ON)
