// A kernel for each thing that can limit occupancy or leave a figure open. It needs no headers,
// and compiles as CUDA and as HIP.
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#ifdef __HIP__
#define THREADS(n) __attribute__((amdgpu_flat_work_group_size(1, n)))
#define FULL __attribute__((amdgpu_waves_per_eu(8, 8)))
#define LANE __builtin_amdgcn_workitem_id_x()
#else
#define THREADS(n) __attribute__((launch_bounds(n)))
#define FULL __attribute__((launch_bounds(1024, 2)))
#define LANE __nvvm_read_ptx_sreg_tid_x()
#endif

template <int> __device__ inline float wide(const float *row, int stride) {
  float tap[80], sum = 0, result = 0;
#pragma unroll
  for (int i = 0; i < 80; ++i)
    sum += tap[i] = row[i * stride];
#pragma unroll
  for (int i = 0; i < 80; ++i)
    result = result * tap[i] + __builtin_fabsf(tap[i] - sum);
  return result;
}

__device__ __attribute__((noinline)) float apart(const float *row, int stride) {
  return wide<0>(row, stride);
}

__device__ __attribute__((noinline)) int tree(const int *p, int n) {
  return n > 0 ? tree(p + 1, n - 1) * p[n & 7] + tree(p + 2, n - 2) : 1;
}

__device__ int next(int x) { return x + 1; }
__device__ int square(int x) { return x * x; }
__device__ int (*table[2])(int) = {next, square};
extern __shared__ float sized_at_launch[];

extern "C" {
__global__ void calls(float *p, int n) { p[LANE] = apart(p + LANE, n); }
__global__ FULL void squeezed(float *p, int n) { p[LANE] = wide<1>(p + LANE, n); }
__global__ void recursive(int *p) { p[LANE] = tree(p, p[LANE]); }
__global__ void indirect(int *p) { p[0] = table[p[1]](p[2]); }
__global__ THREADS(128) void staged(float *p, int n) {
  __shared__ volatile float tile[6000];
  tile[LANE] = p[0];
  p[1] = tile[n] + sized_at_launch[n];
}
#ifdef EXTERNAL
__device__ int elsewhere(int);
__global__ void external(int *p) { p[0] = elsewhere(p[1]); }
#endif
}
