# Laid out like a package of its own, with a stand-in for hipsim.
set(sandbox "${CMAKE_CURRENT_BINARY_DIR}/package")
add_executable(hipcts-sample sample/main.cpp sample/tests.cpp)
target_link_libraries(hipcts-sample PRIVATE hipcts_program)
set_target_properties(hipcts-sample PROPERTIES
  OUTPUT_NAME hipcts RUNTIME_OUTPUT_DIRECTORY "${sandbox}/bin")
configure_file(sample/hipsim "${sandbox}/bin/hipsim" COPYONLY)
file(MAKE_DIRECTORY "${sandbox}/share/hipcts/expectations")
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/runner/coverage/coverage.toml"
  "${sandbox}/share/hipcts/coverage.toml" SYMBOLIC)
foreach(program hipcts-run hipcts-reproducers)
  add_custom_command(OUTPUT "${sandbox}/bin/${program}" DEPENDS ${program}
    COMMAND "${CMAKE_COMMAND}" -E copy "$<TARGET_FILE:${program}>" "${sandbox}/bin/${program}")
endforeach()

add_executable(runner-selftest
  build_test.cpp
  causes_test.cpp
  coverage_test.cpp
  ctest_test.cpp
  defects_test.cpp
  expectations_test.cpp
  isolation_test.cpp
  losses_test.cpp
  program_test.cpp
  recovery_test.cpp
  reports_test.cpp
  reproducers_test.cpp
  safety_test.cpp
  "${sandbox}/bin/hipcts-reproducers"
  "${sandbox}/bin/hipcts-run")
add_dependencies(runner-selftest hipcts-sample)
# What build_test.cpp needs to compile, link and configure as this build does.
set(libraries "")
foreach(library hipcts_program GTest::gmock GTest::gtest fmt::fmt)
  string(APPEND libraries " '$<TARGET_FILE:${library}>' '-Wl,-rpath,$<TARGET_FILE_DIR:${library}>'")
endforeach()
set(settings "")
foreach(name CMAKE_C_COMPILER CMAKE_CXX_COMPILER CMAKE_GENERATOR CMAKE_PREFIX_PATH HIPCTS_ARCHIVE_DIR)
  string(APPEND settings "set(${name} [==[${${name}}]==] CACHE STRING \"\")\n")
endforeach()
file(CONFIGURE OUTPUT this_build.cmake CONTENT "${settings}" @ONLY)

target_compile_definitions(runner-selftest PRIVATE
  SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  CXX="${CMAKE_CXX_COMPILER}"
  PROGRAM_LIBRARIES="${libraries}"
  THIS_BUILD="${CMAKE_CURRENT_BINARY_DIR}/this_build.cmake"
  CMAKE_PROGRAM="${CMAKE_COMMAND}"
  SAMPLE_BIN_DIR="${sandbox}/bin"
  FIXTURES_DIR="${CMAKE_CURRENT_SOURCE_DIR}/fixtures"
  CTEST_PROGRAM="${CMAKE_CTEST_COMMAND}")
target_link_libraries(runner-selftest PRIVATE
  GTest::gmock GTest::gtest_main nlohmann_json::nlohmann_json)
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set_target_properties(runner-selftest PROPERTIES UNITY_BUILD ON)
endif()

foreach(suite Build Causes Coverage Ctest Defects Expectations Isolation Losses Program Recovery
              Reports Reproducers Safety)
  add_test(NAME runner.${suite} COMMAND runner-selftest --gtest_filter=${suite}.*)
  set_tests_properties(runner.${suite} PROPERTIES LABELS selftest TIMEOUT 600)
endforeach()
