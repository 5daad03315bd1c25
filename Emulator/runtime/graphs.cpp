// Graphs that are captured from one stream, and so are sequences of operations.
#include <memory>
#include <vector>

#include "api_call.hpp"
#include "handle_table.hpp"
#include "streams.hpp"

namespace rungs::emulator {
namespace {

using Graph = std::vector<Operation>;
using GraphTable = HandleTable<cudaGraph_t, Graph>;
using ExecutableTable = HandleTable<cudaGraphExec_t, Graph>;

}  // namespace
}  // namespace rungs::emulator

using namespace rungs::emulator;

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode /*mode*/) {
  return run_api_call([&] {
    require(stream != nullptr, cudaErrorStreamCaptureUnsupported);
    get_stream(stream)->begin_capture();
  });
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t* graph) {
  return run_api_call([&] {
    *graph = GraphTable::insert(std::make_shared<Graph>(get_stream(stream)->end_capture()));
  });
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t* executable, cudaGraph_t graph,
                                          unsigned long long flags) {
  return run_api_call([&] {
    require(flags == 0, cudaErrorNotSupported);
    *executable = ExecutableTable::insert(std::make_shared<Graph>(*GraphTable::get(graph)));
  });
}

cudaError_t cudaGraphInstantiate(cudaGraphExec_t* executable, cudaGraph_t graph,
                                 unsigned long long flags) {
  return cudaGraphInstantiateWithFlags(executable, graph, flags);
}

// There is nothing to upload, so this only validates the handles.
cudaError_t cudaGraphUpload(cudaGraphExec_t executable, cudaStream_t stream) {
  return run_api_call([&] {
    ExecutableTable::get(executable);
    get_stream(stream);
  });
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t executable, cudaStream_t stream) {
  return run_api_call([&] {
    get_stream(stream)->enqueue([graph = ExecutableTable::get(executable)] {
      for (const Operation& operation : *graph) operation();
    });
  });
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph) {
  return run_api_call([&] { GraphTable::erase(graph); });
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t executable) {
  return run_api_call([&] { ExecutableTable::erase(executable); });
}
