# The generator needs no HIP, and the self-tests use it too.
file(GLOB sources CONFIGURE_DEPENDS "${CMAKE_CURRENT_LIST_DIR}/programs/*.cpp")
add_library(hipcts_generator STATIC ${sources})
target_compile_options(hipcts_generator PRIVATE -O2)
target_link_libraries(hipcts_generator PUBLIC fmt::fmt)
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set_target_properties(hipcts_generator PROPERTIES UNITY_BUILD ON)
endif()
target_link_libraries(hipcts PRIVATE hipcts_generator)
