// Errors in the use of streams, events and devices that the emulator must expose.
#include <cstdlib>

#include "kernel_testing.cuh"

namespace rungs::test {
namespace {

using testing::ElementsAre;

// GPUs 0 and 1 are peers. GPU 2 has no peer access and 1 MiB free. GPU 3 is prohibited.
[[maybe_unused]] const int EnvironmentStatus = unsetenv("CUDA_VISIBLE_DEVICES") |
                                               setenv("RUNGS_EMULATED_GPUS", "4", 1) |
                                               setenv("RUNGS_EMULATED_PEER_ACCESS", "1,1,0", 1) |
                                               setenv("RUNGS_EMULATED_FREE_MIB", "4096,4096,1", 1) |
                                               setenv("RUNGS_EMULATED_PROHIBITED", "0,0,0,1", 1);

class RuntimeError : public testing::Test {
  void SetUp() override { GTEST_FLAG_SET(death_test_style, "threadsafe"); }
  void TearDown() override {
    cudaSetDevice(0);
    cudaGetLastError();
  }
};

TEST_F(RuntimeError, AStreamRunsOnlyUpToTheAwaitedEvent) {
  const Buffer<int> value(1, Memory::MappedHost);
  const Stream stream;
  const Event event;
  fill_array<<<1, 1, 0, stream>>>(value.data(), 1);
  event.record(stream);
  fill_array<<<1, 1, 0, stream>>>(value.data(), 2);
  float ms = 0;
  EXPECT_EQ(cudaEventElapsedTime(&ms, event, event), cudaErrorNotReady);
  EXPECT_EQ(*value.data(), -1);
  event.wait();
  EXPECT_EQ(*value.data(), 1);
  stream.wait();
  EXPECT_EQ(*value.data(), 2);
}

TEST_F(RuntimeError, StreamsAreOrderedOnlyByEvents) {
  const Buffer<int> value(1);
  const Stream producer;
  const Stream consumer;
  const Event event;
  fill_array<<<1, 1, 0, producer>>>(value.data(), 1);
  event.record(producer);
  EXPECT_THAT(download(value, consumer), ElementsAre(-1));
  EXPECT_THAT(download(value, nullptr), ElementsAre(-1));
  check(cudaStreamWaitEvent(consumer, event), "ordering two streams");
  EXPECT_THAT(download(value, consumer), ElementsAre(1));
}

TEST_F(RuntimeError, HandlesOfAnotherDeviceAreRejected) {
  const Stream first_stream;
  const Event first_event;
  first_event.record(first_stream);
  check(cudaSetDevice(1), "selecting GPU 1");
  const Event second_event;
  second_event.record(nullptr);
  fill_array<<<1, 1, 0, first_stream>>>(nullptr, 0);
  EXPECT_EQ(cudaGetLastError(), cudaErrorInvalidResourceHandle);
  EXPECT_EQ(cudaEventRecord(second_event, first_stream), cudaErrorInvalidResourceHandle);
  float ms = 0;
  EXPECT_EQ(cudaEventElapsedTime(&ms, first_event, second_event), cudaErrorInvalidResourceHandle);
  EXPECT_EQ(cudaStreamWaitEvent(first_stream, second_event), cudaSuccess);
}

TEST_F(RuntimeError, KernelsNeedPeerAccessForAnotherDevicesMemory) {
  const Buffer<int> remote(1);
  check(cudaSetDevice(1), "selecting GPU 1");
  const auto write_remote = [&] {
    fill_array<<<1, 1>>>(remote.data(), 3);
    return download(remote);
  };
  EXPECT_DEATH(write_remote(), "illegal access to an allocation on GPU 0.*kernel fill_array");
  EXPECT_EQ(cudaDeviceEnablePeerAccess(2, 0), cudaErrorPeerAccessUnsupported);
  EXPECT_EQ(cudaDeviceEnablePeerAccess(0, 0), cudaSuccess);
  EXPECT_EQ(cudaDeviceEnablePeerAccess(0, 0), cudaErrorPeerAccessAlreadyEnabled);
  EXPECT_THAT(write_remote(), ElementsAre(3));
}

TEST_F(RuntimeError, FullAndProhibitedDevicesFail) {
  EXPECT_EQ(cudaSetDevice(3), cudaErrorDevicesUnavailable);
  EXPECT_EQ(cudaSetDevice(4), cudaErrorInvalidDevice);
  check(cudaSetDevice(2), "selecting GPU 2");
  void* pointer = nullptr;
  {
    const Buffer<char> everything(1 << 20);
    EXPECT_EQ(cudaMalloc(&pointer, 1), cudaErrorMemoryAllocation);
  }
  EXPECT_EQ(cudaMalloc(&pointer, 1), cudaSuccess);
  EXPECT_EQ(cudaFreeHost(pointer), cudaErrorInvalidValue);
  EXPECT_EQ(cudaFree(pointer), cudaSuccess);
  EXPECT_EQ(cudaFree(pointer), cudaErrorInvalidValue);
}

TEST_F(RuntimeError, InvalidCopiesAreRejected) {
  const Buffer<int> device(2);
  int host[3] = {};
  EXPECT_EQ(cudaMemcpy(device.data(), host, 12, cudaMemcpyHostToDevice), cudaErrorInvalidValue);
  EXPECT_EQ(cudaMemsetAsync(device.data() + 1, 0, 8), cudaErrorInvalidValue);
  EXPECT_EQ(cudaMemcpy(host, device.data(), 8, cudaMemcpyHostToDevice),
            cudaErrorInvalidMemcpyDirection);
}

TEST_F(RuntimeError, ACapturedStreamCannotBeAwaited) {
  const Stream stream;
  check(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal), "capturing");
  EXPECT_EQ(cudaStreamSynchronize(stream), cudaErrorStreamCaptureUnsupported);
}

}  // namespace
}  // namespace rungs::test
