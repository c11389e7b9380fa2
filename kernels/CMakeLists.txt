# In each area:
#   *.hip            linked into hipcts
#   modules/*.hip    loadable bundles, for Module
#   isolated/*.hip   libraries that may fail to build, for load_isolated()
#   area.cmake       anything else, such as one file's flags
set(module_dir "${PROJECT_BINARY_DIR}/${HIPCTS_LIB_DIR}/modules")
set(isolated_dir "${PROJECT_BINARY_DIR}/${HIPCTS_LIB_DIR}/isolated")
file(MAKE_DIRECTORY "${module_dir}" "${isolated_dir}")
set(runtime_files "")

add_library(hipcts_kernels STATIC)
if(HIPCTS_PLATFORM STREQUAL "nvidia")
  add_dependencies(hipcts_kernels hipcts_api_sources)  # for the stand-ins of AMD's launch calls
endif()
# An archive needs a member, and a choice of areas may bring no kernels.
file(CONFIGURE OUTPUT empty.cpp CONTENT "")
target_sources(hipcts_kernels PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/empty.cpp")

foreach(area IN LISTS HIPCTS_RESOLVED_AREAS)
  include("${CMAKE_CURRENT_SOURCE_DIR}/${area}/area.cmake" OPTIONAL)

  # Their host code only registers and launches kernels, and costs more to optimise than to run.
  file(GLOB sources CONFIGURE_DEPENDS "${area}/*.hip")
  hipcts_target_device_sources(hipcts_kernels SOURCES ${sources}
                               OPTIONS LINKED ${HIPCTS_PLAIN_HOST_FLAGS})

  file(GLOB sources CONFIGURE_DEPENDS "${area}/modules/*.hip" "${area}/isolated/*.hip")
  foreach(source IN LISTS sources)
    get_filename_component(name "${source}" NAME_WE)
    get_property(options SOURCE "${source}" PROPERTY COMPILE_OPTIONS)
    if(source MATCHES "/modules/[^/]+$")
      set(output "${module_dir}/${area}/${name}.bundle")
      set(kind MODULE ${HIPCTS_BUNDLE_FLAGS})
    else()
      set(output "${isolated_dir}/${area}/${name}.so")
      set(kind MAY_FAIL -shared -w)
    endif()
    hipcts_compile_device_code("${output}" "${source}" ${kind} ${HIPCTS_ARCHITECTURE_FLAGS} ${options})
    list(APPEND runtime_files "${output}")
  endforeach()
endforeach()

add_custom_target(hipcts_runtime_files ALL DEPENDS ${runtime_files})
install(DIRECTORY "${module_dir}" "${isolated_dir}" DESTINATION "${HIPCTS_LIB_DIR}")
