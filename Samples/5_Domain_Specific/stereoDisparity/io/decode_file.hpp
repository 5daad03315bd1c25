// What the file readers share.
#pragma once

#include <csetjmp>
#include <rungs/fail.hpp>
#include <rungs/input_file.hpp>

namespace rungs::stereo {

// Calls decode(bytes), and puts the file's name before any complaint.
template <class Decode>
auto decode_file(const std::filesystem::path& path, Decode decode) {
  const InputFile file(path);
  try {
    return decode(file.bytes());
  } catch (const Error& error) {
    fail("cannot read {}: {}", path.string(), error.what());
  }
}

// Makes calls into a C library that reports errors by a jump to `landing`, and says whether it
// did. The jump runs no destructors, so `calls` must own nothing.
template <class Calls>
bool jumps_out(std::jmp_buf& landing, Calls calls) {
  if (setjmp(landing) != 0) return true;
  calls();
  return false;
}

}  // namespace rungs::stereo
