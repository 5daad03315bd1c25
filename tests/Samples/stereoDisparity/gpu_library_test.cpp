#include <future>

#include "scenes.hpp"

namespace rungs::stereo::test {
namespace {

const std::vector<Settings> EveryRung = {{{0, 40}, Method::Sgm},
                                         {{-3, 20}, Method::Sad},
                                         {{-3, 20}, Method::Sad, {.kernel = SadKernel::Textbook}}};

TEST(GpuMatcher, ReusesItsMemoryForOtherFramesAndJobs) {
  SKIP_WITHOUT_GPU();
  GpuMatcher matcher(400, 300, EveryRung[0]);
  const std::size_t bytes = matcher.memory_bytes();
  for (const int width : {300, 77}) {
    for (const Settings& settings : EveryRung) {
      matcher.configure(width, 60, settings);
      for (const int disparity : {3, 15}) {
        const Scene scene = flat_dots(width, 60, disparity);
        const GpuScene uploaded(scene);
        uploaded.enqueue(matcher);
        EXPECT_TRUE(same_maps(uploaded.download(), by_reference(scene, settings)));
      }
    }
  }
  EXPECT_EQ(matcher.memory_bytes(), bytes);
}

TEST(GpuMatcher, ReturnsWhileItsStreamIsHeldUp) {
  SKIP_WITHOUT_GPU();
  const Scene scene = flat_dots(200, 50, 7);
  const GpuScene uploaded(scene);
  for (const Settings& settings : EveryRung) {
    GpuMatcher matcher(scene.width, scene.height, settings);
    uploaded.enqueue(matcher);  // CUDA loads a kernel at its first launch, and that may wait.

    std::promise<void> release;
    std::future<void> released = release.get_future();
    const auto hold = [](void* future) {
      static_cast<std::future<void>*>(future)->wait_for(std::chrono::seconds(5));
    };
    check(cudaLaunchHostFunc(uploaded.stream, hold, &released), "holding a stream");
    uploaded.enqueue(matcher);
    EXPECT_EQ(cudaStreamQuery(uploaded.stream), cudaErrorNotReady);
    release.set_value();
    EXPECT_TRUE(same_maps(uploaded.download(), by_reference(scene, settings)));
  }
}

TEST(GpuMatcher, CanBeCapturedInAGraph) {
  SKIP_WITHOUT_GPU();
  const Scene scene = flat_dots(200, 50, 7);
  for (const Settings& settings : EveryRung) {
    const GpuScene uploaded(scene);
    GpuMatcher matcher(scene.width, scene.height, settings);
    cudaGraph_t graph = nullptr;
    cudaGraphExec_t runnable = nullptr;
    check(cudaStreamBeginCapture(uploaded.stream, cudaStreamCaptureModeGlobal), "capturing");
    uploaded.enqueue(matcher);
    check(cudaStreamEndCapture(uploaded.stream, &graph), "capturing");
    check(cudaGraphInstantiateWithFlags(&runnable, graph, 0), "building a graph");
    check(cudaGraphLaunch(runnable, uploaded.stream), "launching a graph");
    EXPECT_TRUE(same_maps(uploaded.download(), by_reference(scene, settings)));
    cudaGraphExecDestroy(runnable);
    cudaGraphDestroy(graph);
  }
}

TEST(GpuMatcher, RefusesAJobThatCannotFit) {
  SKIP_WITHOUT_GPU();
  EXPECT_THAT([] { GpuMatcher(MaxSide, MaxSide, {{0, MaxDisparities - 1}}); },
              rungs::test::FailsWith("MiB of GPU memory"));
}

}  // namespace
}  // namespace rungs::stereo::test
