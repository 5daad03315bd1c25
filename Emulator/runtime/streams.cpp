#include "streams.hpp"

#include <map>
#include <utility>

#include "api_call.hpp"
#include "handle_table.hpp"

namespace rungs::emulator {
namespace {

using StreamTable = HandleTable<cudaStream_t, Stream>;

// In order of creation. A destroyed stream stays here until its operations have run.
std::vector<std::shared_ptr<Stream>>& get_all_streams() {
  static auto& streams = *new std::vector<std::shared_ptr<Stream>>;
  return streams;
}

std::shared_ptr<Stream> create_stream() {
  std::erase_if(get_all_streams(),
                [](const auto& stream) { return stream.use_count() == 1 && stream->is_idle(); });
  return get_all_streams().emplace_back(std::make_shared<Stream>(get_current_device()));
}

}  // namespace

void Stream::enqueue(Operation operation) {
  if (captured_)
    captured_->push_back(std::move(operation));
  else
    queue_.push_back(std::move(operation));
}

void Stream::run_until(std::uint64_t operation_count) {
  while (!has_run(operation_count)) {
    const Operation operation = std::move(queue_.front());
    queue_.pop_front();
    ++started_count_;
    operation();
  }
}

void Stream::begin_capture() {
  require(!captured_, cudaErrorIllegalState);
  captured_.emplace();
}

std::vector<Operation> Stream::end_capture() {
  if (!captured_) throw ApiError{cudaErrorIllegalState};
  std::vector<Operation> operations = std::move(*captured_);
  captured_.reset();
  return operations;
}

void Stream::require_no_capture() const { require(!captured_, cudaErrorStreamCaptureUnsupported); }

const std::shared_ptr<Stream>& get_stream(cudaStream_t handle) {
  if (handle != nullptr) return StreamTable::get(handle);
  static auto& default_streams = *new std::map<int, std::shared_ptr<Stream>>;
  std::shared_ptr<Stream>& stream = default_streams[get_current_device().index];
  if (!stream) stream = create_stream();
  return stream;
}

void run_streams(const Device* device) {
  for (const std::shared_ptr<Stream>& stream : get_all_streams())
    if (device == nullptr || &stream->get_device() == device) stream->run_all();
}

}  // namespace rungs::emulator

using namespace rungs::emulator;

// The implicit ordering between blocking streams and the default stream is not emulated.
cudaError_t cudaStreamCreateWithFlags(cudaStream_t* handle, unsigned flags) {
  return run_api_call([&] {
    require(flags == cudaStreamNonBlocking, cudaErrorNotSupported);
    *handle = StreamTable::insert(create_stream());
  });
}

cudaError_t cudaStreamDestroy(cudaStream_t handle) {
  return run_api_call([&] { StreamTable::erase(handle); });
}

cudaError_t cudaStreamSynchronize(cudaStream_t handle) {
  return run_api_call([&] {
    get_stream(handle)->require_no_capture();
    get_stream(handle)->run_all();
  });
}

// A query is not a wait, so it runs nothing.
cudaError_t cudaStreamQuery(cudaStream_t handle) {
  return run_api_call([&] {
    get_stream(handle)->require_no_capture();
    require(get_stream(handle)->is_idle(), cudaErrorNotReady);
  });
}

cudaError_t cudaDeviceSynchronize() {
  return run_api_call([] { run_streams(&get_current_device()); });
}

cudaError_t cudaLaunchHostFunc(cudaStream_t handle, cudaHostFn_t function, void* user_data) {
  return run_api_call([&] { get_stream(handle)->enqueue([=] { function(user_data); }); });
}
