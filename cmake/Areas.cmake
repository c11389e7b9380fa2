# An area is a folder under tests/, and optionally one of the same name under kernels/.
set(HIPCTS_AREAS "" CACHE STRING "The areas to build, such as bit_ops;module (empty: all)")

file(GLOB entries CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/tests"
     "${PROJECT_SOURCE_DIR}/tests/*")
list(FILTER entries EXCLUDE REGEX "\\.")

string(REGEX MATCHALL "[^;, ]+" HIPCTS_RESOLVED_AREAS "${HIPCTS_AREAS}")
foreach(area IN LISTS HIPCTS_RESOLVED_AREAS)
  if(NOT area IN_LIST entries)
    message(FATAL_ERROR "HIPCTS_AREAS names '${area}'; the areas are ${entries}")
  endif()
endforeach()
if(NOT HIPCTS_RESOLVED_AREAS)
  set(HIPCTS_RESOLVED_AREAS ${entries})
endif()

# These use the helpers of virtual_memory.
if(HIPCTS_RESOLVED_AREAS MATCHES "first_use|interop|multi_process")
  list(APPEND HIPCTS_RESOLVED_AREAS virtual_memory)
  list(REMOVE_DUPLICATES HIPCTS_RESOLVED_AREAS)
endif()

# The threaded tests run these two areas' kernels.
if("threads" IN_LIST HIPCTS_RESOLVED_AREAS)
  list(APPEND HIPCTS_RESOLVED_AREAS bit_ops module)
endif()
# Libraries are loaded from the sample module.
if("library" IN_LIST HIPCTS_RESOLVED_AREAS)
  list(APPEND HIPCTS_RESOLVED_AREAS module)
endif()
list(REMOVE_DUPLICATES HIPCTS_RESOLVED_AREAS)
