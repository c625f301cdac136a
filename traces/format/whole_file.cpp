#include "traces/format/whole_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "model/error.hpp"
#include "traces/format/limits.hpp"
#include "traces/support/text.hpp"

namespace hbx {

std::string all_bytes(const std::string& name, Bytes& bytes) {
  std::string all;
  std::array<char, 1 << 14> piece;
  try {
    while (const std::size_t count = bytes.read(piece.data(), piece.size())) {
      if (all.size() + count > limits::movie_bytes)
        throw Error(fmt::format("it is past the limit of {} MiB, unpacked", limits::movie_bytes >> 20));
      all.append(piece.data(), count);
    }
  } catch (const Error& error) {
    throw Error(name + ": " + error.what());
  }
  return all;
}

std::string all_text(const std::string& name, std::string_view bytes) {
  std::unique_ptr<Bytes> text;
  try {
    text = decoded(open_buffer(bytes));
  } catch (const Error& error) {
    throw Error(name + ": " + error.what());
  }
  return all_bytes(name, *text);
}

TextLines::TextLines(std::string name, std::string_view text) : name_(std::move(name)), rest_(text) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (rest_.starts_with(byte_order_mark)) rest_.remove_prefix(byte_order_mark.size());
}

std::optional<std::string_view> TextLines::next() {
  if (rest_.empty()) return std::nullopt;
  const std::string_view line(rest_.begin(), std::ranges::find_if(rest_, [](char letter) {
                                return letter == '\n' || letter == '\r';
                              }));
  rest_.remove_prefix(line.size());
  if (rest_.starts_with('\r')) rest_.remove_prefix(1);
  if (rest_.starts_with('\n')) rest_.remove_prefix(1);
  ++number_;
  return line;
}

void TextLines::fail(std::string_view cause) const {
  throw Error(fmt::format("{}:{}: {}", name_, std::max<std::size_t>(number_, 1), cause));
}

std::pair<std::string, std::string_view> key_and_value(std::string_view line) {
  line = trimmed(line);
  const std::string_view key = line.substr(0, line.find_first_of(" \t"));
  return {lower_case(key), trimmed(line.substr(key.size()))};
}

std::vector<std::string_view> fields_of(std::string_view record) {
  std::vector<std::string_view> fields;
  for (std::size_t bar = 0;
       fields.size() < limits::table_columns && (bar = record.find('|')) != std::string_view::npos;) {
    fields.push_back(record.substr(0, bar));
    record.remove_prefix(bar + 1);
  }
  fields.push_back(record);
  return fields;
}

}  // namespace hbx
