foreach(part html css js)
  file(READ reports/page.${part} page_${part})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS reports/page.${part})
endforeach()
configure_file(reports/page.cpp.in page.cpp @ONLY)

set(toml_users coverage/rules.cpp expectations/drafts.cpp expectations/toml.cpp)
set(prose_files
  commands/defects.cpp
  commands/used_names.cpp
  reports/defect_text.cpp
  reports/defects_page.cpp
  reports/issue.cpp
  reports/markdown.cpp
  reports/summary.cpp
  reports/surprises.cpp
  results/causes.cpp
  results/findings.cpp)
set(small_files
  commands/bisect.cpp
  commands/coverage.cpp
  commands/ctest.cpp
  commands/diff.cpp
  commands/merge.cpp
  commands/report.cpp
  commands/rerun_failed.cpp
  commands/run.cpp
  coverage/api.cpp
  coverage/evidence.cpp
  execution/basic_calls.cpp
  execution/devices.cpp
  execution/event_stream.cpp
  execution/lane.cpp
  execution/launch.cpp
  execution/process.cpp
  execution/progress.cpp
  execution/schedule.cpp
  execution/selection.cpp
  execution/worker.cpp
  expectations/expectation.cpp
  expectations/judge.cpp
  expectations/signature.cpp
  expectations/version_range.cpp
  expectations/way_to_fail.cpp
  reports/files.cpp
  reports/junit.cpp
  results/journal.cpp
  results/results.cpp
  results/secrets.cpp
  results/stack.cpp
  support/files.cpp
  support/interruption.cpp
  support/pattern.cpp
  support/text.cpp)
add_library(hipcts_runner STATIC ${toml_users} ${prose_files} ${small_files}
  "${CMAKE_CURRENT_BINARY_DIR}/page.cpp")
target_compile_definitions(hipcts_runner PUBLIC HIPCTS_VERSION="${PROJECT_VERSION}")
target_link_libraries(hipcts_runner
  PUBLIC fmt::fmt-header-only Threads::Threads
  PRIVATE hipcts_api hipcts_runner_json hipcts::pugixml hipcts::re2 hipcts::toml)

# A target of their own, since a results file is large enough to need optimised code.
add_library(hipcts_runner_json OBJECT
  execution/ctest_resources.cpp results/json.cpp results/overview.cpp support/utf8.cpp)
target_compile_options(hipcts_runner_json PRIVATE -O1)
target_link_libraries(hipcts_runner_json PRIVATE fmt::fmt-header-only nlohmann_json::nlohmann_json)

add_executable(hipcts-run main.cpp)
target_link_libraries(hipcts-run PRIVATE hipcts_runner CLI11::CLI11)

# Compiled together, the files of a group pay for their libraries' headers once.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set_target_properties(hipcts_runner PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  set_target_properties(hipcts_runner_json PROPERTIES UNITY_BUILD ON)
endif()
set_source_files_properties(${prose_files} PROPERTIES UNITY_GROUP prose)
set_source_files_properties(${small_files} PROPERTIES UNITY_GROUP small)
set_source_files_properties(${toml_users} PROPERTIES UNITY_GROUP toml)

# Links, so that an edited file counts without a build.
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/${HIPCTS_DATA_DIR}")
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/expectations"
  "${PROJECT_BINARY_DIR}/${HIPCTS_DATA_DIR}/expectations" SYMBOLIC)
file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}/coverage/coverage.toml"
  "${PROJECT_BINARY_DIR}/${HIPCTS_DATA_DIR}/coverage.toml" SYMBOLIC)

install(TARGETS hipcts-run RUNTIME DESTINATION bin)
install(DIRECTORY "${PROJECT_SOURCE_DIR}/expectations" DESTINATION "${HIPCTS_DATA_DIR}"
  FILES_MATCHING PATTERN "*.toml" PATTERN "*.hip")
install(FILES coverage/coverage.toml "${PROJECT_SOURCE_DIR}/docs/results.schema.json"
  DESTINATION "${HIPCTS_DATA_DIR}")
