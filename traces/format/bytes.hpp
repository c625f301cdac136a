// Streams of bytes: a file, a buffer, and the layers that unpack and transcode them.
#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace hbx {

class Bytes {
 public:
  virtual ~Bytes() = default;
  // Fills up to `size` bytes, at least 4; returns 0 only at the end. Throws Error with the bare cause.
  virtual std::size_t read(char* into, std::size_t size) = 0;
};

// `-` is standard input. Throws Error, naming the file, if it cannot be opened.
std::unique_ptr<Bytes> open_file(const std::string& path);
// The buffer must outlive the stream.
std::unique_ptr<Bytes> open_buffer(std::string_view buffer);

// UTF-8 text from plain, zstd or gzip bytes in UTF-8 or UTF-16, all recognised by content.
std::unique_ptr<Bytes> decoded(std::unique_ptr<Bytes> bytes);

}  // namespace hbx
