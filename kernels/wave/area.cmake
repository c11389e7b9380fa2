set_source_files_properties(wave/shuffles.hip wave/votes.hip PROPERTIES
                            COMPILE_OPTIONS -DHIP_ENABLE_WARP_SYNC_BUILTINS)
