// Replaces the toolkit's header, which needs nvcc. Without cp.async, copies are synchronous.
#pragma once

#include <cstddef>

inline void __pipeline_commit() {}
inline void __pipeline_wait_prior(std::size_t /*pending_group_count*/) {}
