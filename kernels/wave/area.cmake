set_source_files_properties(wave/shuffles.hip wave/votes.hip PROPERTIES
                            COMPILE_OPTIONS -DHIP_ENABLE_WARP_SYNC_BUILTINS)
set_source_files_properties(wave/reductions.hip PROPERTIES
                            COMPILE_OPTIONS -DHIP_ENABLE_EXTRA_WARP_SYNC_TYPES)
