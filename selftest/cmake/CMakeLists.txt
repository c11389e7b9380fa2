add_test(NAME selftest.detect_architectures
         COMMAND "${CMAKE_COMMAND}" "-DFOLDER=${CMAKE_CURRENT_BINARY_DIR}/topology"
                 -P "${CMAKE_CURRENT_SOURCE_DIR}/detect_architectures.cmake")
set_tests_properties(selftest.detect_architectures PROPERTIES LABELS selftest TIMEOUT 120)
