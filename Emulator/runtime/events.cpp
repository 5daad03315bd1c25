#include <chrono>
#include <memory>

#include "api_call.hpp"
#include "handle_table.hpp"
#include "streams.hpp"

namespace rungs::emulator {
namespace {

using Clock = std::chrono::steady_clock;

// The position in a stream that one cudaEventRecord call captured.
struct Marker {
  std::shared_ptr<Stream> stream;  // Null until the event is first recorded.
  std::uint64_t operation_count = 0;
  std::shared_ptr<Clock::time_point> time;

  void wait() const {
    if (stream) stream->run_until(operation_count);
  }
};

struct Event {
  const Device& device;
  bool has_timing;
  Marker marker = {};
};

using EventTable = HandleTable<cudaEvent_t, Event>;

Clock::time_point get_time(const Event& event) {
  require(event.has_timing && event.marker.stream, cudaErrorInvalidResourceHandle);
  require(event.marker.stream->has_run(event.marker.operation_count), cudaErrorNotReady);
  return *event.marker.time;
}

// Dependencies between the branches of a graph are not emulated.
const std::shared_ptr<Stream>& get_uncaptured_stream(cudaStream_t handle) {
  get_stream(handle)->require_no_capture();
  return get_stream(handle);
}

}  // namespace
}  // namespace rungs::emulator

using namespace rungs::emulator;

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* handle, unsigned flags) {
  return run_api_call([&] {
    const bool has_timing = (flags & cudaEventDisableTiming) == 0;
    *handle = EventTable::insert(std::make_shared<Event>(Event{get_current_device(), has_timing}));
  });
}

cudaError_t cudaEventDestroy(cudaEvent_t handle) {
  return run_api_call([&] { EventTable::erase(handle); });
}

cudaError_t cudaEventRecord(cudaEvent_t handle, cudaStream_t stream_handle) {
  return run_api_call([&] {
    Event& event = *EventTable::get(handle);
    const std::shared_ptr<Stream>& stream = get_uncaptured_stream(stream_handle);
    require(&event.device == &stream->get_device(), cudaErrorInvalidResourceHandle);
    const auto time = std::make_shared<Clock::time_point>();
    stream->enqueue([time] { *time = Clock::now(); });
    event.marker = {stream, stream->get_enqueued_count(), time};
  });
}

cudaError_t cudaEventSynchronize(cudaEvent_t handle) {
  return run_api_call([&] { EventTable::get(handle)->marker.wait(); });
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t handle, unsigned /*flags*/) {
  return run_api_call([&] {
    const Marker& marker = EventTable::get(handle)->marker;
    get_uncaptured_stream(stream)->enqueue([marker] { marker.wait(); });
  });
}

cudaError_t cudaEventElapsedTime(float* ms, cudaEvent_t start_handle, cudaEvent_t stop_handle) {
  return run_api_call([&] {
    const Event& start = *EventTable::get(start_handle);
    const Event& stop = *EventTable::get(stop_handle);
    require(&start.device == &stop.device, cudaErrorInvalidResourceHandle);
    *ms = std::chrono::duration<float, std::milli>(get_time(stop) - get_time(start)).count();
  });
}
