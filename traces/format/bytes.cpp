#include "traces/format/bytes.hpp"

#include <fcntl.h>
#include <iconv.h>
#include <unistd.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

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

// This is a stream whose next bytes can be looked at before they are taken.
class Lookahead final : public Bytes {
 public:
  explicit Lookahead(std::unique_ptr<Bytes> from) : from_(std::move(from)) {}

  // Gives at least `count` bytes, unless the stream ends first.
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
  // Tapes, `dd` and some download tools pad a packed file with zero bytes.
  void skip_padding() {
    while (peek(1).starts_with('\0')) take(std::min(held_.find_first_not_of('\0'), held_.size()));
  }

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
    ZSTD_DCtx_setParameter(context_.get(), ZSTD_d_windowLogMax,
                           ZSTD_dParam_getBounds(ZSTD_d_windowLogMax).upperBound);
  }
  Unzstd(const Unzstd&) = delete;
  ~Unzstd() override { spare = std::move(context_); }

  std::size_t read(char* into, std::size_t size) override {
    ZSTD_outBuffer out{into, size, 0};
    while (out.pos == 0) {
      if (between_frames_) from_->skip_padding();
      const std::string_view packed = from_->peek(1);
      if (packed.empty() && between_frames_) break;
      ZSTD_inBuffer in{packed.data(), packed.size(), 0};
      const std::size_t status = ZSTD_decompressStream(context_.get(), &out, &in);
      if (ZSTD_isError(status) != 0) fail(status);
      if (packed.empty() && out.pos == 0) throw Error("the file is truncated: its zstd data stops short");
      from_->take(in.pos);
      between_frames_ = status == 0;
    }
    return out.pos;
  }

 private:
  [[noreturn]] static void fail(std::size_t status) {
    switch (ZSTD_getErrorCode(status)) {
      case ZSTD_error_memory_allocation:
      case ZSTD_error_frameParameter_windowTooLarge:
        throw Error("its zstd window needs more memory than there is: pack it again without --long");
      case ZSTD_error_dictionary_wrong:
        throw Error("it was packed with a zstd dictionary: unpack it with zstd -D");
      default: throw Error(std::string("corrupt zstd data: ") + ZSTD_getErrorName(status));
    }
  }

  using Context = std::unique_ptr<ZSTD_DCtx, std::integral_constant<decltype(&ZSTD_freeDCtx), ZSTD_freeDCtx>>;
  static inline thread_local Context spare;  // making one costs more than unpacking a short trace

  std::unique_ptr<Lookahead> from_;
  Context context_;
  bool between_frames_ = false;
};

class Gunzip final : public Bytes {
 public:
  explicit Gunzip(std::unique_ptr<Lookahead> from) : from_(std::move(from)) {
    constexpr int gzip_wrapper = 16;
    if (inflateInit2(&stream_, MAX_WBITS + gzip_wrapper) != Z_OK) throw Error("zlib did not start");
  }
  Gunzip(const Gunzip&) = delete;
  ~Gunzip() override { inflateEnd(&stream_); }

  std::size_t read(char* into, std::size_t size) override {
    stream_.next_out = reinterpret_cast<Bytef*>(into);
    stream_.avail_out = static_cast<uInt>(size);
    while (stream_.avail_out == size) {
      if (between_members_) from_->skip_padding();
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
  explicit FromUtf16(std::unique_ptr<Lookahead> from)
      : from_(std::move(from)), converter_(iconv_open("UTF-8", "UTF-16")) {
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
    if (in_left == wide.size()) throw Error("the UTF-16 text is corrupt or truncated");
    from_->take(wide.size() - in_left);
    // The byte order mark alone gives no text.
    return out_left < size ? size - out_left : read(into, size);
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

std::unique_ptr<Lookahead> unpacking(std::unique_ptr<Bytes> bytes) {
  auto stream = std::make_unique<Lookahead>(std::move(bytes));
  if (is_zstd(stream->peek(4)))
    return std::make_unique<Lookahead>(std::make_unique<Unzstd>(std::move(stream)));
  if (stream->peek(4).starts_with("\x1F\x8B"))
    return std::make_unique<Lookahead>(std::make_unique<Gunzip>(std::move(stream)));
  return stream;
}

}  // namespace

std::unique_ptr<Bytes> open_file(const std::string& path) {
  const int descriptor =
      path == "-" ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0) : open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) throw Error(path + ": " + std::strerror(errno));
  return std::make_unique<File>(descriptor);
}

std::unique_ptr<Bytes> open_buffer(std::string_view buffer) { return std::make_unique<Buffer>(buffer); }

std::unique_ptr<Bytes> unpacked(std::unique_ptr<Bytes> bytes) { return unpacking(std::move(bytes)); }

std::unique_ptr<Bytes> decoded(std::unique_ptr<Bytes> bytes) {
  auto stream = unpacking(std::move(bytes));
  const std::string_view mark = stream->peek(2).substr(0, 2);
  if (mark == "\xFF\xFE" || mark == "\xFE\xFF") return std::make_unique<FromUtf16>(std::move(stream));
  return stream;
}

}  // namespace hbx
