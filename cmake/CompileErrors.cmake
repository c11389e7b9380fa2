# On a release that the suite has never met, some of its files may not compile. Each then costs only
# its own tests, and fails the run. With HIPCTS_WERROR, any such error stops the build instead.
set(HIPCTS_COMPILE_OR_RECORD "${CMAKE_CURRENT_LIST_DIR}/tolerant/compile-or-record")
set(HIPCTS_COMPILE_IF_POSSIBLE "${CMAKE_CURRENT_LIST_DIR}/tolerant/compile-if-possible")
set(HIPCTS_COMPILE_OR_REPLACE "")
set(HIPCTS_LINK_OR_STAND_IN "")
if(NOT HIPCTS_WERROR)
  set(HIPCTS_COMPILE_OR_REPLACE "${CMAKE_CURRENT_LIST_DIR}/tolerant/compile-or-replace"
                                "${CMAKE_CXX_COMPILER}")
  set(HIPCTS_LINK_OR_STAND_IN "${CMAKE_CURRENT_LIST_DIR}/tolerant/link-or-stand-in"
                              "${CMAKE_CXX_COMPILER}")
endif()

function(hipcts_tolerate_compile_errors target)
  set_property(TARGET ${target} PROPERTY CXX_COMPILER_LAUNCHER
               ${HIPCTS_COMPILE_OR_REPLACE} ${CMAKE_CXX_COMPILER_LAUNCHER})
  set_property(TARGET ${target} PROPERTY CXX_LINKER_LAUNCHER
               ${HIPCTS_LINK_OR_STAND_IN} ${CMAKE_CXX_LINKER_LAUNCHER})
endfunction()
