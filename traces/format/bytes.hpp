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

// Unpacks zstd or gzip, which are recognised by content. Other bytes pass as they are.
std::unique_ptr<Bytes> unpacked(std::unique_ptr<Bytes> bytes);
// Unpacks a text, and turns it into UTF-8 if it has the byte order mark of UTF-16.
std::unique_ptr<Bytes> decoded(std::unique_ptr<Bytes> bytes);

// A reader gives this cause when it finds a zero byte where text is due.
constexpr std::string_view not_text =
    "it holds binary data, or is UTF-16 with no byte order mark: if it is text, save it as UTF-8";

}  // namespace hbx
