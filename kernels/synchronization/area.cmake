set_source_files_properties(synchronization/groups.hip PROPERTIES
                            COMPILE_OPTIONS -DHIP_ENABLE_WARP_SYNC_BUILTINS)
