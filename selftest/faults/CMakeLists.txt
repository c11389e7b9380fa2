add_subdirectory(wrapper)

add_executable(hipcts-faults baseline.cpp covers.cpp main.cpp planting.cpp setup.cpp
               unmeasurable.cpp)
target_link_libraries(hipcts-faults PRIVATE hipcts_runner hipcts::toml CLI11::CLI11)
add_dependencies(hipcts-faults hipcts_faults)
file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}/unmeasurable.toml"
     "${PROJECT_BINARY_DIR}/${HIPCTS_DATA_DIR}/unmeasurable.toml" SYMBOLIC)
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set_target_properties(hipcts-faults PROPERTIES UNITY_BUILD ON)
endif()
