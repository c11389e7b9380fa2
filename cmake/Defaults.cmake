# Settings that every target shares. The build tree is laid out like an installed package, so
# programs find their files relative to themselves in both.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

set(HIPCTS_LIB_DIR lib/hipcts)
set(HIPCTS_DATA_DIR share/hipcts)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${HIPCTS_LIB_DIR}")
# Libraries from a module or conda are found after installing, as they are in the build tree.
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

# There is no default build type: each target picks its own -O level, since most of the code
# costs more to optimise than to run.
set(HIPCTS_WARNINGS -Wall -Wextra)
if(HIPCTS_WERROR)
  list(APPEND HIPCTS_WARNINGS -Werror)
endif()
add_compile_options("$<$<COMPILE_LANGUAGE:C,CXX>:${HIPCTS_WARNINGS}>")
include_directories("${PROJECT_SOURCE_DIR}")

find_package(Threads REQUIRED)
