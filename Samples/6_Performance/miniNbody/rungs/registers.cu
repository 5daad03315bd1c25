// Rung 6 of 7: several bodies per thread, and the state stays on the GPU.
// Idea:    a position read from shared memory serves `BodiesPerThread` bodies, not one, and their
//          sums are independent work that hides each other's latency.
// Threads: lane l of every warp owns bodies l, l + 32, ... of its block's slice. Each warp adds up
//          the pulls of its own part of a tile, so that few bodies still keep many warps busy.
// Limit:   instruction issue, 12 per interaction. The next rung halves the interactions.
#include "miniNbody/rungs/round_trip.cuh"

namespace mini {
namespace {

constexpr int BodiesPerThread = 4;
constexpr int Slice = 32 * BodiesPerThread;
constexpr int Warps = Threads / 32;

__global__ void __launch_bounds__(Threads, 1) kick(float4* state, int n) {
  __shared__ float4 tile[Warps][32];
  __shared__ float3 warp_pull[Warps][Slice];
  const int thread = threadIdx.x, lane = thread % 32, warp = thread / 32;
  float4 own[BodiesPerThread];
  float3 pull[BodiesPerThread] = {};
  for (int b = 0; b < BodiesPerThread; ++b)
    own[b] = position_or_nowhere(state, blockIdx.x * Slice + b * 32 + lane, n);

  float4 next = position_or_nowhere(state, thread, n);
  for (int first = 0; first < n; first += Threads) {
    tile[warp][lane] = next;
    next = position_or_nowhere(state, first + Threads + thread, n);  // It arrives during the sums.
    __syncwarp();  // The warp's part is whole before it is read.
#pragma unroll
    for (const float4 other : tile[warp])
      for (int b = 0; b < BodiesPerThread; ++b) add_pull(pull[b], own[b], other);
    __syncwarp();  // The warp has read its part before it is replaced.
  }

  for (int b = 0; b < BodiesPerThread; ++b) warp_pull[warp][b * 32 + lane] = pull[b];
  __syncthreads();  // Every warp's sums are there.
  const int i = blockIdx.x * Slice + thread;
  if (thread >= Slice || i >= n) return;
  for (const auto& sums : warp_pull)
    add_scaled(state[n + i], sums[thread].x, sums[thread].y, sums[thread].z, Dt);
}

// A kernel of its own, as no body may move while another block still reads it.
__global__ void drift(float4* state, int n) {
  const int i = blockIdx.x * Threads + threadIdx.x;
  if (i < n) add_scaled(state[i], state[n + i].x, state[n + i].y, state[n + i].z, Dt);
}

class Resident final : public Rung {
 public:
  explicit Resident(const nbody::Bodies& start) : host_(start), device_(2 * start.size()) {
    host_.upload(device_);
  }

  void take_steps(int steps) override {
    const int n = host_.n;
    for (; steps > 0; --steps) {
      kick<<<rungs::ceil_div(n, Slice), Threads>>>(device_.data(), n);
      drift<<<rungs::ceil_div(n, Threads), Threads>>>(device_.data(), n);
    }
    rungs::check_launch();
    rungs::check(cudaDeviceSynchronize(), "running kernels");
  }

  void read(nbody::Bodies& bodies) override {
    host_.download(device_);
    host_.read(bodies);
  }

 private:
  HostState<Arrays> host_;
  rungs::Buffer<float4> device_;
};

}  // namespace

std::unique_ptr<Rung> make_registers(const nbody::Bodies& start, const rungs::Device& /*device*/) {
  return std::make_unique<Resident>(start);
}

}  // namespace mini
