#include "traces/format/lines.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <utility>

#include "model/error.hpp"
#include "traces/format/limits.hpp"
#include "traces/support/text.hpp"

namespace hbx {
namespace {

constexpr std::size_t capacity = limits::line_bytes + (std::size_t{32} << 10);

// Turns CRLF and a lone CR into LF, in place, and returns the new size.
std::size_t unify_line_ends(char* text, std::size_t size, bool& after_return) {
  if (!after_return && std::memchr(text, '\r', size) == nullptr) return size;
  std::size_t kept = 0;
  for (std::size_t at = 0; at < size; ++at) {
    const char letter = text[at];
    if (letter != '\n' || !after_return) text[kept++] = letter == '\r' ? '\n' : letter;
    after_return = letter == '\r';
  }
  return kept;
}

}  // namespace

Lines::Lines(const std::string& path) : Lines(path == "-" ? "standard input" : path, open_file(path)) {}

Lines::Lines(std::string_view name, std::unique_ptr<Bytes> bytes)
    : name_(printable(name)), buffer_(std::make_unique_for_overwrite<char[]>(capacity + 2)) {
  buffer_[0] = 0;
  try {
    bytes_ = decoded(std::move(bytes));
  } catch (const Error& error) {
    fail_at(1, error.what());
  }
}

std::optional<std::string_view> Lines::next() {
  std::string_view line;
  for (;;) {
    const std::string_view held(buffer_.get() + begin_, end_ - begin_);
    const std::size_t length = held.find('\n');
    line = held.substr(0, length);
    if (line.size() > limits::line_bytes) {
      fail_at(number_ + 1, fmt::format("the line is longer than the limit of {} bytes", limits::line_bytes));
    }
    if (length != std::string_view::npos) {
      line_begin_ = std::exchange(begin_, begin_ + length + 1);
      break;
    }
    if (refill()) continue;
    if (end_ == 0) return std::nullopt;
    buffer_[end_++] = '\n';
    buffer_[end_] = 0;
    terminated_ = false;
  }
  ++number_;
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (line.starts_with(byte_order_mark)) line.remove_prefix(byte_order_mark.size());
  return line;
}

void Lines::put_back() {
  begin_ = line_begin_;
  --number_;
}

std::string_view Lines::ahead() {
  for (bool more = true; more && end_ - begin_ < limits::line_bytes;) more = refill();
  return {buffer_.get() + begin_, end_ - begin_};
}

bool Lines::refill() {
  std::memmove(buffer_.get(), buffer_.get() + begin_, end_ - begin_);
  end_ -= std::exchange(begin_, 0);
  std::size_t count = 0;
  try {
    if (terminated_) count = bytes_->read(buffer_.get() + end_, capacity - end_);
  } catch (const Error& error) {
    fail_at(number_ + 1, error.what());
  }
  end_ += unify_line_ends(buffer_.get() + end_, count, after_return_);
  buffer_[end_] = 0;
  return count > 0;
}

void Lines::fail_at(std::size_t line, std::string_view cause) const {
  throw Error(fmt::format("{}:{}: {}", name_, std::max<std::size_t>(line, 1), cause));
}

}  // namespace hbx
