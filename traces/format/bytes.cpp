#include "traces/format/bytes.hpp"

#include <fcntl.h>
#include <iconv.h>
#include <unistd.h>
#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <utility>

#include "model/error.hpp"

namespace hbx {
namespace {

class File final : public Bytes {
 public:
  explicit File(int descriptor) : descriptor_(descriptor) {}
  File(const File&) = delete;
  ~File() override { close(descriptor_); }

  std::size_t read(char* into, std::size_t size) override {
    for (;;) {
      const ssize_t count = ::read(descriptor_, into, size);
      if (count >= 0) return static_cast<std::size_t>(count);
      if (errno != EINTR) throw Error(std::strerror(errno));
    }
  }

 private:
  int descriptor_;
};

class Buffer final : public Bytes {
 public:
  explicit Buffer(std::string_view buffer) : rest_(buffer) {}

  std::size_t read(char* into, std::size_t size) override {
    const std::size_t count = rest_.copy(into, size);
    rest_.remove_prefix(count);
    return count;
  }

 private:
  std::string_view rest_;
};

// A stream whose next bytes can be looked at before they are taken.
class Lookahead final : public Bytes {
 public:
  explicit Lookahead(std::unique_ptr<Bytes> from) : from_(std::move(from)) {}

  // At least `count` bytes, unless the stream ends first.
  std::string_view peek(std::size_t count) {
    while (held_.size() < count && !ended_) {
      if (!held_.empty()) std::memmove(room_, held_.data(), held_.size());
      const std::size_t got = from_->read(room_ + held_.size(), sizeof room_ - held_.size());
      held_ = {room_, held_.size() + got};
      ended_ = got == 0;
    }
    return held_;
  }
  void take(std::size_t count) { held_.remove_prefix(count); }

  std::size_t read(char* into, std::size_t size) override {
    if (held_.empty()) return ended_ ? 0 : from_->read(into, size);
    const std::size_t count = held_.copy(into, size);
    take(count);
    return count;
  }

 private:
  std::unique_ptr<Bytes> from_;
  std::string_view held_;
  bool ended_ = false;
  char room_[1 << 16];
};

class Unzstd final : public Bytes {
 public:
  explicit Unzstd(std::unique_ptr<Lookahead> from) : from_(std::move(from)), context_(std::move(spare)) {
    if (!context_) context_.reset(ZSTD_createDCtx());
    ZSTD_DCtx_reset(context_.get(), ZSTD_reset_session_only);
  }
  Unzstd(const Unzstd&) = delete;
  ~Unzstd() override { spare = std::move(context_); }

  std::size_t read(char* into, std::size_t size) override {
    ZSTD_outBuffer out{into, size, 0};
    while (out.pos == 0) {
      const std::string_view packed = from_->peek(1);
      if (packed.empty() && between_frames_) break;
      ZSTD_inBuffer in{packed.data(), packed.size(), 0};
      const std::size_t status = ZSTD_decompressStream(context_.get(), &out, &in);
      if (ZSTD_isError(status) != 0)
        throw Error(std::string("corrupt zstd data: ") + ZSTD_getErrorName(status));
      if (packed.empty() && out.pos == 0) throw Error("the file is truncated: its zstd data stops short");
      from_->take(in.pos);
      between_frames_ = status == 0;
    }
    return out.pos;
  }

 private:
  using Context = std::unique_ptr<ZSTD_DCtx, std::integral_constant<decltype(&ZSTD_freeDCtx), ZSTD_freeDCtx>>;
  static inline thread_local Context spare;  // making one costs more than unpacking a short trace

  std::unique_ptr<Lookahead> from_;
  Context context_;
  bool between_frames_ = false;
};

class Gunzip final : public Bytes {
 public:
  explicit Gunzip(std::unique_ptr<Lookahead> from) : from_(std::move(from)) {
    if (inflateInit2(&stream_, MAX_WBITS + 16) != Z_OK) throw Error("zlib did not start");
  }
  Gunzip(const Gunzip&) = delete;
  ~Gunzip() override { inflateEnd(&stream_); }

  std::size_t read(char* into, std::size_t size) override {
    stream_.next_out = reinterpret_cast<Bytef*>(into);
    stream_.avail_out = static_cast<uInt>(size);
    while (stream_.avail_out == size) {
      const std::string_view packed = from_->peek(1);
      if (packed.empty() && between_members_) break;
      stream_.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(packed.data()));
      stream_.avail_in = static_cast<uInt>(packed.size());
      const int status = inflate(&stream_, Z_NO_FLUSH);
      if (status == Z_BUF_ERROR) throw Error("the file is truncated: its gzip data stops short");
      if (status != Z_OK && status != Z_STREAM_END) throw Error("corrupt gzip data");
      from_->take(packed.size() - stream_.avail_in);
      between_members_ = status == Z_STREAM_END;
      if (between_members_) inflateReset(&stream_);
    }
    return size - stream_.avail_out;
  }

 private:
  std::unique_ptr<Lookahead> from_;
  z_stream stream_{};
  bool between_members_ = false;
};

class FromUtf16 final : public Bytes {
 public:
  FromUtf16(std::unique_ptr<Lookahead> from, const char* encoding)
      : from_(std::move(from)), converter_(iconv_open("UTF-8", encoding)) {
    if (reinterpret_cast<std::intptr_t>(converter_) == -1) throw Error("this system cannot read UTF-16");
  }
  FromUtf16(const FromUtf16&) = delete;
  ~FromUtf16() override { iconv_close(converter_); }

  std::size_t read(char* into, std::size_t size) override {
    const std::string_view wide = from_->peek(4);
    if (wide.empty()) return 0;
    char* in = const_cast<char*>(wide.data());
    std::size_t in_left = wide.size();
    std::size_t out_left = size;
    iconv(converter_, &in, &in_left, &into, &out_left);
    if (out_left == size) throw Error("the UTF-16 text is corrupt or truncated");
    from_->take(wide.size() - in_left);
    return size - out_left;
  }

 private:
  std::unique_ptr<Lookahead> from_;
  iconv_t converter_;
};

bool is_zstd(std::string_view head) {
  const bool skippable_frame =
      head.size() >= 4 && (head[0] & 0xF0) == 0x50 && head.substr(1, 3) == "\x2A\x4D\x18";
  return skippable_frame || head.starts_with("\x28\xB5\x2F\xFD");
}

// By its byte order mark, or by the zero bytes of the ASCII that every format here begins with.
const char* utf16_encoding(std::string_view head) {
  if (head.size() < 4) return nullptr;
  if (head.starts_with("\xFF\xFE") || (head[0] != 0 && head[1] == 0 && head[3] == 0)) return "UTF-16LE";
  if (head.starts_with("\xFE\xFF") || (head[0] == 0 && head[1] != 0 && head[2] == 0)) return "UTF-16BE";
  return nullptr;
}

}  // namespace

std::unique_ptr<Bytes> open_file(const std::string& path) {
  const int descriptor = path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) throw Error(path + ": " + std::strerror(errno));
  return std::make_unique<File>(descriptor);
}

std::unique_ptr<Bytes> open_buffer(std::string_view buffer) { return std::make_unique<Buffer>(buffer); }

std::unique_ptr<Bytes> decoded(std::unique_ptr<Bytes> bytes) {
  auto stream = std::make_unique<Lookahead>(std::move(bytes));
  if (is_zstd(stream->peek(4))) {
    stream = std::make_unique<Lookahead>(std::make_unique<Unzstd>(std::move(stream)));
  } else if (stream->peek(4).starts_with("\x1F\x8B")) {
    stream = std::make_unique<Lookahead>(std::make_unique<Gunzip>(std::move(stream)));
  }
  if (const char* encoding = utf16_encoding(stream->peek(4))) {
    return std::make_unique<FromUtf16>(std::move(stream), encoding);
  }
  return stream;
}

}  // namespace hbx
