// The shared memory of the running block. emulator/shared_memory.hpp is the kernels' interface.
#pragma once

#include <cstddef>

namespace rungs::emulator {

// Discards the previous block's shared memory. Call it before each block.
void reset_block_memory(std::size_t dynamic_bytes);

}  // namespace rungs::emulator
