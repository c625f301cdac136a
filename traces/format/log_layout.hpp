// A layout says how the columns of someone else's log become channels.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace hbx {

// These are as on the command line. A NAME is a column of the log, its place counted from 1, or a channel,
// which stands for its columns.
struct LogOptions {
  std::vector<std::string> columns{};      // CHANNEL=COLUMN, or CHANNEL=COLUMN+COLUMN for a sum
  std::vector<std::string> scales{};       // NAME=N or NAME=N/M
  std::vector<std::string> offsets{};      // CHANNEL=N, added last
  std::vector<std::string> hex{};          // NAME, or `all`
  std::vector<std::string> signed_bits{};  // NAME=BITS
  std::string lag_counter{};               // a column that stands still on lag frames
  std::string lag_flag{};                  // one that is set on them
  std::string lag_count{};                 // one that rises on them
  std::string frame_offset{};
  bool first_only = false;  // They describe the first of two logs, even if the second has the same columns.

  bool operator==(const LogOptions&) const = default;
  bool given() const { return *this != LogOptions{}; }
  // Gives the log's columns that they mention, in lower case.
  std::vector<std::string> columns_named() const;
};

struct LogLayout {
  // These programs' logs need no options.
  enum class Dialect : char { plain, openggf, celeste_tas };

  struct Term {
    // CelesteTAS puts "x, y" in one cell, and adds the remainder to the position.
    enum class Axis : char { none, x, y };
    enum class Part : char { all, pixel, remainder };

    std::size_t column;
    bool hex = false;
    int signed_bits = 0;
    double times = 1;
    double over = 1;
    Axis axis = Axis::none;
    Part part = Part::all;
  };
  struct Channel {
    std::string name;
    std::vector<Term> terms;
    double offset = 0;
  };

  Dialect dialect = Dialect::plain;
  std::vector<Channel> channels{};
  std::optional<Channel> frame{};
  std::optional<std::size_t> input{};
  std::optional<Term> lag_counter{};
  std::optional<Term> lag_flag{};
  std::optional<Term> lag_count{};
  int frame_offset = 0;
};

// `columns` are in lower case. Throws Error, with the bare cause and the fix, where the options do not fit.
LogLayout layout_of(const std::vector<std::string>& columns, const LogOptions& options);

LogLayout::Dialect dialect_of(const std::vector<std::string>& columns);

}  // namespace hbx
