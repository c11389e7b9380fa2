find_library(HIPCTS_MPFR_LIBRARY mpfr REQUIRED)
target_link_libraries(hipcts_reference PRIVATE "${HIPCTS_MPFR_LIBRARY}")
