#include "common/device/numeric_rows.h"

ROUNDINGS(int, __float2int, float);
ROUNDINGS(unsigned, __float2uint, float);
ROUNDINGS(long long, __float2ll, float);
ROUNDINGS(unsigned long long, __float2ull, float);
ROUNDINGS(int, __double2int, double);
ROUNDINGS(unsigned, __double2uint, double);
ROUNDINGS(long long, __double2ll, double);
ROUNDINGS(unsigned long long, __double2ull, double);

ROUNDINGS(float, __int2float, int);
ROUNDINGS(float, __uint2float, unsigned);
ROUNDINGS(float, __ll2float, long long);
ROUNDINGS(float, __ull2float, unsigned long long);
ROUNDINGS(double, __ll2double, long long);
ROUNDINGS(double, __ull2double, unsigned long long);
ROUNDINGS(float, __double2float, double);
UNARY(double, __int2double_rn, int);
UNARY(double, __uint2double_rn, unsigned);

UNARY(int, __float_as_int, float);
UNARY(unsigned, __float_as_uint, float);
UNARY(float, __int_as_float, int);
UNARY(float, __uint_as_float, unsigned);
UNARY(long long, __double_as_longlong, double);
UNARY(double, __longlong_as_double, long long);
UNARY(int, __double2hiint, double);
UNARY(int, __double2loint, double);
BINARY(double, __hiloint2double, int);
