// The order of work in a step, on one GPU or several.
#include <algorithm>
#include <deque>
#include <map>

#include "nbody/solver/gpu_part.cuh"
#include "nbody/solver/solver.hpp"

namespace nbody {
namespace {

using rungs::check;
using rungs::Memory;

template <class T>
class GpuBackend final : public Backend<T> {
 public:
  GpuBackend(const std::vector<T>& half_softening2, const Gravity<T>& gravity, SolverConfig config)
      : config_(std::move(config)), count_(static_cast<int>(half_softening2.size())) {
    const std::vector<rungs::Device>& gpus = config_.gpus;
    const bool in_team = config_.team->size() > 1;
    const Memory memory = keeps_state_on_host(config_) ? Memory::MappedHost : Memory::Device;
    std::vector<double> speeds(gpus.size());
    std::ranges::transform(gpus, speeds.begin(), &rungs::Device::lane_instructions_per_second);
    const std::vector<Share> shares = shares_by_weight(speeds);

    PartSetup<T> setup;
    setup.all_multiprocessors = all_multiprocessors(config_);
    if (in_team || gpus.size() > 1) setup.exchange = in_team ? Memory::MappedHost : memory;
    std::vector<const Vec3*> partial_sums;
    for (std::size_t k = 0; k < gpus.size(); ++k) {
      check(cudaSetDevice(gpus[k].index), "opening a GPU");
      setup.gpu = gpus[k];
      setup.pairs = in_team ? config_.team->share() : shares[k];
      setup.slice = shares[k].of(count_);
      if (!setup.home || memory == Memory::Device)
        setup.home = std::make_shared<Home<T>>(count_, memory);
      partial_sums.push_back(
          parts_.emplace_back(setup, half_softening2, gravity, config_).partial_sums());
      passes_ = std::max(passes_, parts_.back().passes());
    }
    exchanges_ = setup.exchange.has_value();
    if (exchanges_)
      for (GpuPart<T>& part : parts_) part.set_peers(partial_sums);
  }

  void write(const State<T>& state) override {
    for (GpuPart<T>& part : parts_) part.write(state);
    wait();
  }

  void read(State<T>& state) override {
    for (GpuPart<T>& part : parts_) part.read(state);
    wait();
  }

  double run(const Step& step, std::int64_t count) override {
    // A step of few bodies is over sooner than the host can launch the next.
    const bool replays = count_ <= 32768 && passes_ == 1 && !exchanges_ && step != Step{};
    if (replays && step != recorded_step_) record(step);
    const rungs::Stream& stream = parts_[0].stream();
    return rungs::gpu_time_ms(stream, [&] {
      for (; replays && count >= StepsPerGraph; count -= StepsPerGraph)
        check(cudaGraphLaunch(graph_.get(), stream), "replaying steps");
      for (; count > 0; --count) enqueue(step);
      barrier();
      parts_[0].stream();  // The timer's GPU must be current again.
    });
  }

  std::vector<Vec3> accelerations() override {
    std::vector<Vec3> found(count_);
    for (GpuPart<T>& part : parts_) part.read(found);
    wait();
    return found;
  }

  Diagnostics diagnostics() override {
    stage();
    for (GpuPart<T>& part : parts_) part.diagnostics().enqueue(part.stream());
    wait();
    Diagnostics sums;
    for (GpuPart<T>& part : parts_) sums = sums + part.diagnostics().result();
    return sums;
  }

  void export_points(Point<float>* points, double scale) override {
    for (const GpuPart<T>& owner : parts_) parts_[0].stage_from(owner);
    parts_[0].export_points(points, scale);
    parts_[0].stream().wait();
  }

 private:
  static constexpr int StepsPerGraph = 10;

  void enqueue(const Step& step) {
    for (GpuPart<T>& part : parts_) part.move(step.before);
    stage();
    for (std::int64_t pass = 0; pass < passes_; ++pass) {
      for (GpuPart<T>& part : parts_)
        if (pass < part.passes()) part.pass(pass, step.after);
      if (pass % 8 != 7) continue;
      wait();  // Or the host would run seconds ahead, and know nothing of progress.
      this->on_progress((pass + 1.0) / passes_);
    }
    if (!exchanges_) return;
    barrier();  // All partial sums are written, and nobody still reads the old positions.
    if (config_.team->size() > 1) {
      wait();
      config_.team->sum(components({parts_[0].partial_sums(), static_cast<std::size_t>(count_)}));
    }
    for (GpuPart<T>& part : parts_) part.combine(step.after);
  }

  void stage() {
    barrier();  // Every slice has moved, and nobody still reads the last partial sums.
    for (GpuPart<T>& part : parts_)
      for (const GpuPart<T>& owner : parts_) part.stage_from(owner);
  }

  // Between the streams only: the host does not wait.
  void barrier() {
    if (parts_.size() == 1) return;
    for (GpuPart<T>& part : parts_) part.signal();
    for (GpuPart<T>& part : parts_)
      for (const GpuPart<T>& other : parts_) part.await(other);
  }

  void wait() const {
    for (const GpuPart<T>& part : parts_) part.stream().wait();
  }

  void record(const Step& step) {
    const rungs::Stream& stream = parts_[0].stream();
    check(cudaStreamBeginCapture(stream, cudaStreamCaptureModeThreadLocal), "recording steps");
    for (int k = 0; k < StepsPerGraph; ++k) enqueue(step);
    cudaGraph_t captured = nullptr;
    check(cudaStreamEndCapture(stream, &captured), "recording steps");
    const rungs::Owned<cudaGraph_t, cudaGraphDestroy> recording(captured);
    cudaGraphExec_t graph = nullptr;
    check(cudaGraphInstantiate(&graph, captured), "recording steps");
    graph_.reset(graph);
    check(cudaGraphUpload(graph, stream), "recording steps");
    recorded_step_ = step;
  }

  SolverConfig config_;
  int count_;
  std::deque<GpuPart<T>> parts_;
  std::int64_t passes_ = 0;
  bool exchanges_ = false;
  rungs::Owned<cudaGraphExec_t, cudaGraphExecDestroy> graph_;
  Step recorded_step_;
};

}  // namespace

bool enable_peer_access(const std::vector<rungs::Device>& gpus) {
  for (const rungs::Device& gpu : gpus) {
    check(cudaSetDevice(gpu.index), "opening a GPU");
    for (const rungs::Device& peer : gpus) {
      if (peer.index == gpu.index) continue;
      const cudaError_t status = cudaDeviceEnablePeerAccess(peer.index, 0);
      cudaGetLastError();  // Neither refusal is a fault.
      if (status != cudaSuccess && status != cudaErrorPeerAccessAlreadyEnabled) return false;
    }
  }
  return true;
}

void require_gpu_room(std::int64_t bodies, const SolverConfig& config) {
  const std::int64_t state = bodies * ((config.fp64 ? 72 : 36) + 2 * sizeof(Vec3));
  const std::int64_t slots = std::min<std::int64_t>(bodies * 4096, 448 << 20);
  std::map<int, std::size_t> bytes;
  for (const rungs::Device& gpu : config.gpus) bytes[gpu.index] += state + slots;
  for (const auto& [index, needed] : bytes) {
    check(cudaSetDevice(index), "opening a GPU");
    rungs::require_device_memory(needed, "a system of " + std::to_string(bodies) + " bodies");
  }
}

template <class T>
std::unique_ptr<Backend<T>> make_gpu_backend(const std::vector<T>& half_softening2,
                                             const Gravity<T>& gravity,
                                             const SolverConfig& config) {
  if (config.team->size() > 1 && config.gpus.size() > 1)
    throw rungs::Error("each MPI rank takes one GPU.\nStart a rank for each instead.");
  if (config.block_size < 32 || config.block_size > 1024 || config.block_size % 32 != 0)
    throw rungs::Error("the block size must be a multiple of 32, up to 1024");
  return std::make_unique<GpuBackend<T>>(half_softening2, gravity, config);
}

template std::unique_ptr<Backend<float>> make_gpu_backend(const std::vector<float>&,
                                                          const Gravity<float>&,
                                                          const SolverConfig&);
template std::unique_ptr<Backend<double>> make_gpu_backend(const std::vector<double>&,
                                                           const Gravity<double>&,
                                                           const SolverConfig&);

}  // namespace nbody
