// How the columns of someone else's log become channels.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace hbx {

// As on the command line. A NAME is a column of the log, or a channel, which stands for its columns.
struct LogOptions {
  std::vector<std::string> columns{};      // CHANNEL=COLUMN, or CHANNEL=COLUMN+COLUMN for a sum
  std::vector<std::string> scales{};       // NAME=N or NAME=N/M
  std::vector<std::string> offsets{};      // CHANNEL=N, added last
  std::vector<std::string> hex{};          // NAME, or `all`
  std::vector<std::string> signed_bits{};  // NAME=BITS
  std::string lag_counter{};               // a column that stands still on lag frames
  std::string frame_offset{};

  bool given() const;
  // The log's columns that they mention, in lower case.
  std::vector<std::string> columns_named() const;
};

struct LogLayout {
  struct Term {
    std::size_t column;
    bool hex = false;
    int signed_bits = 0;
    double times = 1;
    double over = 1;
  };
  struct Channel {
    std::string name;
    std::vector<Term> terms;
    double offset = 0;
  };

  std::vector<Channel> channels{};
  std::optional<Channel> frame{};
  std::optional<std::size_t> input{};
  std::optional<std::size_t> lag_counter{};
  int frame_offset = 0;
  bool openggf = false;
};

// `columns` are in lower case. Throws Error, with the bare cause and the fix, where the options do not fit.
LogLayout layout_of(const std::vector<std::string>& columns, const LogOptions& options);

// Whether these are the columns of OpenGGF's physics.csv, which needs no options.
bool is_openggf(const std::vector<std::string>& columns);

}  // namespace hbx
