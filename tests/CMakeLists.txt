# For files whose loops run 2^32 times. g++ 12 crashes on a header precompiled at another -O level.
function(hipcts_optimise)
  set_source_files_properties(${ARGN} PROPERTIES SKIP_PRECOMPILE_HEADERS ON
                              COMPILE_OPTIONS "-O2;-ftree-vectorize;-include;common/harness.h")
endfunction()

add_executable(hipcts main.cpp)
hipcts_use_harness(hipcts)
hipcts_tolerate_compile_errors(hipcts)
# Device functions register themselves, so nothing refers to their objects.
target_link_libraries(hipcts PRIVATE -Wl,--whole-archive hipcts_kernels -Wl,--no-whole-archive)
target_link_options(hipcts PRIVATE "LINKER:--export-dynamic-symbol=hipcts_running_test")
add_dependencies(hipcts hipcts_runtime_files)

# Half of a file's time goes into the harness's templates, so an area's files share that. Smaller
# groups would shift with each new file, and bring old files' local names together.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set_target_properties(hipcts PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
endif()
foreach(area IN LISTS HIPCTS_RESOLVED_AREAS)
  file(GLOB sources CONFIGURE_DEPENDS "${area}/*.cpp")
  target_sources(hipcts PRIVATE ${sources})
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${area})
  include("${CMAKE_CURRENT_SOURCE_DIR}/${area}/area.cmake" OPTIONAL)
endforeach()

set_target_properties(hipcts PROPERTIES INSTALL_RPATH "$ORIGIN/../${HIPCTS_LIB_DIR}"
                      BUILD_RPATH_USE_ORIGIN ON)
install(TARGETS hipcts RUNTIME DESTINATION bin)

include(SuiteTests)
hipcts_add_suite_tests()
