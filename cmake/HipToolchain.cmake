# Finds HIP and compiles device code. CMake's own HIP language does not configure on Debian 12 or
# 13, so device code goes through hipcc (or nvcc) in custom commands.
#
# The platform file defines the target hipcts_hip (headers and runtime, for host code) and:
#   HIPCTS_RESOLVED_ARCHITECTURES  what device code is built for
#   HIPCTS_DEVICE_COMPILER         the command, with the flags that all device code gets
#   HIPCTS_ARCHITECTURE_FLAGS      selects all of those architectures
#   HIPCTS_PLAIN_HOST_FLAGS        leaves the host's pass unoptimised, and the device's as it is
#   HIPCTS_BUNDLE_FLAGS            makes a loadable module for several architectures
#   HIPCTS_FOREIGN_ARCHITECTURE    one that is not among them; ..._FLAGS selects it
#   hipcts_code_object_flags()     makes a bare code object for one
set(HIPCTS_PLATFORM amd CACHE STRING "HIP's platform: amd or nvidia")
set(HIPCTS_ARCHITECTURES "" CACHE STRING "GPU architectures, such as gfx90a;gfx1030 (empty: detect)")
set(HIPCTS_DEVICE_FLAGS "" CACHE STRING "Flags for all device code, such as -O0; results record them")

include(CompileErrors)

string(REGEX MATCHALL "[^;, ]+" HIPCTS_RESOLVED_ARCHITECTURES "${HIPCTS_ARCHITECTURES}")
string(REGEX MATCHALL "[^; \t\n]+" HIPCTS_RESOLVED_DEVICE_FLAGS "${HIPCTS_DEVICE_FLAGS}")
add_library(hipcts_hip INTERFACE)
if(HIPCTS_PLATFORM STREQUAL "amd")
  include(PlatformAmd)
elseif(HIPCTS_PLATFORM STREQUAL "nvidia")
  include(PlatformNvidia)
else()
  message(FATAL_ERROR "HIPCTS_PLATFORM is '${HIPCTS_PLATFORM}'; it must be amd or nvidia")
endif()
message(STATUS "Building device code for ${HIPCTS_RESOLVED_ARCHITECTURES}")

# Compiles `source` to `output` with the flags that follow. A compiler error stops the build, unless:
#   MAY_FAIL  leaves an empty `output` and the message in `output`.log, for a test to report
#   MODULE    does so too, but not with HIPCTS_WERROR
#   LINKED    gives an object that holds a failing test, but not with HIPCTS_WERROR
function(hipcts_compile_device_code output source)
  cmake_parse_arguments(PARSE_ARGV 2 arg "MAY_FAIL;MODULE;LINKED" "" "")
  get_filename_component(source "${source}" ABSOLUTE)
  get_filename_component(folder "${output}" DIRECTORY)
  file(RELATIVE_PATH name "${PROJECT_BINARY_DIR}" "${output}")
  string(MAKE_C_IDENTIFIER "${name}" stem)
  set(depfile "${PROJECT_BINARY_DIR}/depfiles/${stem}.d")
  file(MAKE_DIRECTORY "${folder}" "${PROJECT_BINARY_DIR}/depfiles")

  set(dependency_flags -MD -MF "${depfile}")
  if(arg_UNPARSED_ARGUMENTS MATCHES "--genco|--cuda-device-only")
    # clang 21 gives -MD to the host pass only, and a module has none.
    set(dependency_flags -dependency-file "${depfile}" -MT "${output}" -sys-header-deps)
    list(TRANSFORM dependency_flags PREPEND "-Xclang;")
  endif()
  # The user's flags come last, so that they override a file's own.
  set(command ${HIPCTS_DEVICE_COMPILER} "-I${PROJECT_SOURCE_DIR}"
              "-I${PROJECT_BINARY_DIR}/generated" ${arg_UNPARSED_ARGUMENTS}
              ${HIPCTS_RESOLVED_DEVICE_FLAGS} ${dependency_flags} "${source}" -o "${output}")
  if(arg_MAY_FAIL OR (arg_MODULE AND NOT HIPCTS_WERROR))
    list(PREPEND command "${HIPCTS_COMPILE_OR_RECORD}" "${output}" "${depfile}")
  elseif(arg_LINKED)
    list(PREPEND command ${HIPCTS_COMPILE_OR_REPLACE})
  endif()
  add_custom_command(OUTPUT "${output}" COMMAND ${command} DEPENDS "${source}" DEPFILE "${depfile}"
                     COMMENT "Building device code ${name}" VERBATIM)
endfunction()

# Adds .hip SOURCES to a target of the current folder. A source's COMPILE_OPTIONS property counts.
function(hipcts_target_device_sources target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;OPTIONS")
  foreach(source IN LISTS arg_SOURCES)
    get_filename_component(source "${source}" ABSOLUTE)
    get_property(options SOURCE "${source}" PROPERTY COMPILE_OPTIONS)
    file(RELATIVE_PATH name "${CMAKE_CURRENT_SOURCE_DIR}" "${source}")
    set(object "${CMAKE_CURRENT_BINARY_DIR}/${target}.device/${name}.o")
    hipcts_compile_device_code("${object}" "${source}" -c ${HIPCTS_ARCHITECTURE_FLAGS}
                               ${arg_OPTIONS} ${options})
    target_sources(${target} PRIVATE "${object}")
  endforeach()
  set_target_properties(${target} PROPERTIES LINKER_LANGUAGE CXX)
endfunction()

# A program of one .hip file.
function(hipcts_add_hip_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" SOURCE OPTIONS)
  add_executable(${name})
  hipcts_target_device_sources(${name} SOURCES "${arg_SOURCE}" OPTIONS ${arg_OPTIONS})
  target_link_libraries(${name} PRIVATE hipcts_hip Threads::Threads)
endfunction()
