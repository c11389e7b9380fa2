find_package(fmt REQUIRED)

# The library is preloaded into arbitrary programs: it exports only what it interposes.
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
add_compile_options(-O2)

add_subdirectory(machine)
add_subdirectory(isa)
add_subdirectory(queue)
add_subdirectory(driver)
add_subdirectory(preload)
add_subdirectory(launcher)
