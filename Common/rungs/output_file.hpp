#pragma once

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <random>
#include <rungs/fail.hpp>
#include <string_view>
#include <utility>
#include <vector>

namespace rungs {

// A file that appears whole or not at all: it is written under a hidden name beside its place, and
// commit() renames it. Opening one before a long job proves that the result can be saved.
class OutputFile {
 public:
  using Path = std::filesystem::path;

  OutputFile(Path path, const std::vector<Path>& inputs) : path_(std::move(path)) {
    namespace fs = std::filesystem;
    std::error_code error;
    for (const Path& input : inputs)
      if (fs::equivalent(path_, input, error))
        fail("{} is an input of this run.\nGive the output another name.", path_.string());

    const fs::file_status old = fs::status(path_, error);
    if (fs::exists(old) && !fs::is_regular_file(old)) {
      // Renaming would replace /dev/null or a pipe. Opening a folder fails, as it should.
      stream_ = std::fopen(path_.c_str(), "wbe");
    } else {
      if (fs::exists(old) && access(path_.c_str(), W_OK) != 0) fail_with_errno();
      target_ = fs::exists(old) ? fs::canonical(path_) : path_;
      draft_ = target_.parent_path() / fmt::format(".rungs-{:08x}.part", std::random_device()());
      stream_ = std::fopen(draft_.c_str(), "wbxe");
      if (fs::exists(old)) fs::permissions(draft_, old.permissions(), error);
    }
    if (stream_ == nullptr) fail_with_errno();
  }
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile() {
    if (stream_ != nullptr) std::fclose(stream_);
    if (!draft_.empty()) std::remove(draft_.c_str());
  }

  const Path& path() const { return path_; }
  std::FILE* stream() const { return stream_; }

  void write(const void* data, std::size_t size) {
    if (std::fwrite(data, 1, size, stream_) != size) fail_with_errno();
  }
  void write(std::string_view text) { write(text.data(), text.size()); }

  void commit() {
    if (std::fflush(stream_) != 0 || std::ferror(stream_) != 0) fail_with_errno();
    if (draft_.empty()) return;
    if (fsync(fileno(stream_)) != 0 || std::rename(draft_.c_str(), target_.c_str()) != 0)
      fail_with_errno();
    draft_.clear();
  }

 private:
  [[noreturn]] void fail_with_errno() const {
    fail("cannot write {}: {}", path_.string(), std::strerror(errno));
  }

  Path path_;
  Path target_;
  Path draft_;
  std::FILE* stream_ = nullptr;
};

}  // namespace rungs
