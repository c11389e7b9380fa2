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

# These two share virtual memory.
if("interop" IN_LIST HIPCTS_RESOLVED_AREAS OR "multi_process" IN_LIST HIPCTS_RESOLVED_AREAS)
  list(APPEND HIPCTS_RESOLVED_AREAS virtual_memory)
  list(REMOVE_DUPLICATES HIPCTS_RESOLVED_AREAS)
endif()

# The threaded tests run these two areas' kernels.
if("threads" IN_LIST HIPCTS_RESOLVED_AREAS)
  list(APPEND HIPCTS_RESOLVED_AREAS bit_ops module)
  list(REMOVE_DUPLICATES HIPCTS_RESOLVED_AREAS)
endif()

# The tests of lifetimes use these areas' handles.
if("lifetime" IN_LIST HIPCTS_RESOLVED_AREAS)
  list(APPEND HIPCTS_RESOLVED_AREAS graph memory_pool multi_process rtc virtual_memory)
  list(REMOVE_DUPLICATES HIPCTS_RESOLVED_AREAS)
endif()
