# A template for the script that ctest reads when it starts.
set(hipcts_flags "@flags@")
set(hipcts_folder "@PROJECT_BINARY_DIR@/ctest")
set(hipcts_discover "@CMAKE_RUNTIME_OUTPUT_DIRECTORY@/hipcts-run" ctest "${hipcts_folder}" ${hipcts_flags})
execute_process(COMMAND ${hipcts_discover} RESULT_VARIABLE hipcts_status OUTPUT_QUIET)
if(hipcts_status EQUAL 0)
  include("${hipcts_folder}/CTestTestfile.cmake")
else()
  # Fails again and shows why, without keeping other entries from running.
  add_test(hipcts_cannot_list_its_tests ${hipcts_discover})
  set_tests_properties(hipcts_cannot_list_its_tests PROPERTIES LABELS conformance)
endif()
