#include "common/hip/fixture.h"
#include "common/program/program.h"

int main(int argc, char** argv) { return hipcts::run_program(argc, argv, hipcts::hip_fixture()); }
