set_source_files_properties(kernel_language/built_ins.hip PROPERTIES
                            COMPILE_OPTIONS -D__HIP_HCC_COMPAT_MODE__=1)
