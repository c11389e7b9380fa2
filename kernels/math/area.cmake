# On AMD, clang's header declares the directed roundings only when asked, and is read before ours.
set_source_files_properties(math/isolated/directed_sums.hip math/isolated/directed_quotients.hip
                            PROPERTIES COMPILE_OPTIONS -DOCML_BASIC_ROUNDED_OPERATIONS)
