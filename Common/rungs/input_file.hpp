#pragma once

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <rungs/fail.hpp>
#include <string_view>

namespace rungs {

// A file's bytes, mapped: a reader can refuse a huge file having touched only its header.
class InputFile {
 public:
  explicit InputFile(const std::filesystem::path& path) {
    std::error_code error;
    size_ = std::filesystem::file_size(path, error);
    if (error == std::errc::not_supported)
      fail("cannot read {}: it is a pipe or a device.\nSave it to a file first.", path.string());
    if (error) fail("cannot read {}: {}", path.string(), error.message());
    if (size_ == 0) fail("{} is empty", path.string());
    const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (file < 0) fail("cannot read {}: {}", path.string(), std::strerror(errno));
    data_ = mmap(nullptr, size_, PROT_READ, MAP_PRIVATE, file, 0);
    const int reason = errno;
    close(file);
    if (data_ == MAP_FAILED) fail("cannot read {}: {}", path.string(), std::strerror(reason));
  }
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;
  ~InputFile() { munmap(data_, size_); }

  std::string_view bytes() const { return {static_cast<const char*>(data_), size_}; }

 private:
  void* data_ = nullptr;
  std::size_t size_ = 0;
};

// The folder of the running executable, links resolved. Its bundled files are in data/ there.
inline std::filesystem::path program_folder() {
  return std::filesystem::read_symlink("/proc/self/exe").parent_path();
}

}  // namespace rungs
