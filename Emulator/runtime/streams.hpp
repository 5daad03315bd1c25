// A stream runs its operations only when the host or another stream waits for them. A missing
// wait therefore always gives stale or poisoned data, where a GPU gives it only sometimes.
#pragma once

#include <cuda_runtime.h>

#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "devices.hpp"

namespace rungs::emulator {

using Operation = std::function<void()>;

class Stream {
 public:
  explicit Stream(const Device& device) : device_(device) {}

  const Device& get_device() const { return device_; }
  std::uint64_t get_enqueued_count() const { return started_count_ + queue_.size(); }
  bool has_run(std::uint64_t operation_count) const { return started_count_ >= operation_count; }
  bool is_idle() const { return queue_.empty(); }

  void enqueue(Operation operation);
  void run_until(std::uint64_t operation_count);
  void run_all() { run_until(get_enqueued_count()); }

  // During a capture, enqueue() records operations and does not queue them.
  void begin_capture();
  std::vector<Operation> end_capture();
  void require_no_capture() const;

 private:
  const Device& device_;
  std::deque<Operation> queue_;
  std::uint64_t started_count_ = 0;
  std::optional<std::vector<Operation>> captured_;
};

// Null is the current device's default stream. An invalid handle ends the API call.
const std::shared_ptr<Stream>& get_stream(cudaStream_t handle);

// Runs all streams of `device`, or of all devices if it is null.
void run_streams(const Device* device);

}  // namespace rungs::emulator
