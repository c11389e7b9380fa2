# Isolated kernels add themselves to the program's table of named kernels.
target_link_options(hipcts PRIVATE "LINKER:--export-dynamic-symbol=*add_named_kernel*"
                    "LINKER:--export-dynamic-symbol=*leave_out_kernels*")
