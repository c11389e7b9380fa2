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

# hipcts_area_uses(AREA OTHERS...)   The area takes helpers or kernels from the others.
macro(hipcts_area_uses area)
  if("${area}" IN_LIST HIPCTS_RESOLVED_AREAS)
    list(APPEND HIPCTS_RESOLVED_AREAS ${ARGN})
  endif()
endmacro()

# An area comes before those that it uses.
hipcts_area_uses(lifetime graph launch memory_pool multi_process rtc virtual_memory)
hipcts_area_uses(building rtc)
hipcts_area_uses(generated rtc)
hipcts_area_uses(first_use virtual_memory)
hipcts_area_uses(interop virtual_memory)
hipcts_area_uses(multi_process virtual_memory)
hipcts_area_uses(bfloat16 half)
hipcts_area_uses(library module)
hipcts_area_uses(threads bit_ops module)
# hipcts-run needs these to tell a broken basic call from the failures that follow from it.
list(APPEND HIPCTS_RESOLVED_AREAS basics)
list(REMOVE_DUPLICATES HIPCTS_RESOLVED_AREAS)
