// The lines of a user's text file, however it was packed, encoded and ended.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "traces/format/bytes.hpp"

namespace hbx {

class Lines {
 public:
  explicit Lines(const std::string& path);
  Lines(std::string_view name, std::unique_ptr<Bytes> bytes);

  // Gives the next line, without its ending. It is valid until the next call.
  std::optional<std::string_view> next();
  // A quick parser may work on the buffer itself, which a zero byte ends. When it has read a whole line
  // there, it gives the place of the line feed.
  const char* held() const { return buffer_.get() + begin_; }
  void take_line(const char* line_feed) {
    begin_ = static_cast<std::size_t>(line_feed + 1 - buffer_.get());
    ++number_;
  }

  // Makes the line that next() has just given come again.
  void put_back();

  // Gives the text that comes next, without taking it: all that is left, or as much as the longest line.
  std::string_view ahead();

  const std::string& name() const { return name_; }
  std::size_t number() const { return number_; }
  bool terminated() const { return terminated_; }  // whether the last line had a line ending

  // These throw Error as "FILE:LINE: cause".
  [[noreturn]] void fail(std::string_view cause) const { fail_at(number_, cause); }
  [[noreturn]] void fail_at(std::size_t line, std::string_view cause) const;

 private:
  bool refill();

  std::string name_;
  std::unique_ptr<Bytes> bytes_;
  std::unique_ptr<char[]> buffer_;
  std::size_t line_begin_ = 0;
  std::size_t begin_ = 0;
  std::size_t end_ = 0;
  std::size_t number_ = 0;
  bool terminated_ = true;
  bool after_return_ = false;
};

}  // namespace hbx
