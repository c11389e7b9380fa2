add_subdirectory(isa)
add_subdirectory(programs)
