#pragma once

#include <unistd.h>

#include <cstddef>
#include <rungs/error.hpp>
#include <string>

namespace rungs {

// Refuses a job that is larger than the machine's memory: Linux would grant it, then kill us.
inline void require_host_memory(std::size_t bytes, const std::string& job) {
  const auto total = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
  if (bytes > total)
    throw Error(job + " needs " + std::to_string(bytes >> 20) +
                " MiB of memory, and this machine has " + std::to_string(total >> 20) + " MiB");
}

}  // namespace rungs
