# The library is preloaded into arbitrary programs: it exports only what it interposes.
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
add_compile_options(-O2)

add_subdirectory(machine)
add_subdirectory(isa)
add_subdirectory(queue)
add_subdirectory(driver)
add_subdirectory(preload)
add_subdirectory(opengl)
add_subdirectory(launcher)

# Most of the time to compile these small files goes into the headers that they share.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set_target_properties(hipsim_machine hipsim_queue hipsim_driver hipsim_preload hipsim_opengl
    PROPERTIES UNITY_BUILD ON)
endif()
