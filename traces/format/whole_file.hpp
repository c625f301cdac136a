// A movie's file, or a member of its zip, held in memory.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "traces/format/bytes.hpp"

namespace hbx {

// Throws Error, naming the file, past the limit on what is unpacked.
std::string all_bytes(const std::string& name, Bytes& bytes);
// Gives the text as UTF-8, however the bytes were packed and encoded.
std::string all_text(const std::string& name, std::string_view bytes);

// Unlike Lines, it takes a line of any length, as a savestate in a header is, and leaves binary data as it
// is.
class TextLines {
 public:
  TextLines(std::string name, std::string_view text);

  std::optional<std::string_view> next();
  std::string_view rest() const { return rest_; }
  const std::string& name() const { return name_; }
  std::size_t number() const { return number_; }
  // Throws Error as "FILE:LINE: cause".
  [[noreturn]] void fail(std::string_view cause) const;

 private:
  std::string name_;
  std::string_view rest_;
  std::size_t number_ = 0;
};

// Gives the first word of a header line, in lower case, and the rest.
std::pair<std::string, std::string_view> key_and_value(std::string_view line);
// Gives what stands between the bars of a record, empty fields included. It stops at a few hundred.
std::vector<std::string_view> fields_of(std::string_view record);

// In the text formats a button goes by its place, whatever letter stands there.
constexpr bool is_held(char place) { return place != '.' && place != ' '; }
constexpr bool any_held(std::string_view places) {
  return places.find_first_not_of(". ") != std::string_view::npos;
}

}  // namespace hbx
