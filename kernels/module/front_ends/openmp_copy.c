enum { kCount = 100 };

void copy_ints(int* to, const int* from) {
#pragma omp target map(to : from[0 : kCount]) map(from : to[0 : kCount])
  for (int i = 0; i < kCount; ++i) to[i] = from[i];
}
