// CUB, cooperative groups, half precision and libdevice.
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_radix_sort.cuh>
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cuda_fp16.h>
namespace cg = cooperative_groups;
__device__ __noinline__ float weigh(__half h, float scale) { return __half2float(h) * scale + 1.f; }
template <class T> __device__ T shape(T x) { return powf(x, x) + tanf(x) * x + x / 3; }
__global__ void total(const __half *in, float *out, float scale) {
  using Reduce = cub::BlockReduce<float, 256>;
  __shared__ Reduce::TempStorage storage;
  float sum = Reduce(storage).Sum(shape(weigh(in[cg::this_grid().thread_rank()], scale)));
  auto warp = cg::tiled_partition<32>(cg::this_thread_block());
  out[blockIdx.x] = sum + cg::reduce(warp, sum, cg::plus<float>());
}
template <int N> __global__ void __launch_bounds__(128) sorted(int *keys) {
  using Sort = cub::BlockRadixSort<int, 128, N>;
  __shared__ typename Sort::TempStorage storage;
  int own[N];
  for (int i = 0; i < N; ++i) own[i] = keys[threadIdx.x * N + i];
  Sort(storage).Sort(own);
  for (int i = 0; i < N; ++i) keys[threadIdx.x * N + i] = own[i];
}
void run(int *keys) { sorted<16><<<1, 128>>>(keys); sorted<4><<<1, 128>>>(keys); }
