// Bundled bitcode for hipRTC's linker. It needs none of HIP's headers.
extern "C" __attribute__((device)) unsigned scale(unsigned word) { return word * 7; }
