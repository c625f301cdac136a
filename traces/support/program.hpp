// A user's shell command, spoken to in lines on its standard input and output.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>

#include "traces/support/child.hpp"

namespace hbx {

class Program {
 public:
  explicit Program(const std::string& command);
  Program(const Program&) = delete;
  ~Program();

  // The text goes out while lines are awaited, so neither side can block the other.
  void send(std::string text);
  // Returns nothing if the program closes its output, or neither takes nor gives a line for this long.
  std::optional<std::string> line(Seconds patience);

  // Ends it and all that it started, and says what had become of it: "exited with status 1", say, or "hung".
  std::string finish();
  // Gives the last lines of its standard error, each indented.
  std::string last_words();

 private:
  enum Stream : std::size_t { input, output, errors };

  void stop();
  bool write_some();
  bool read_some(Stream stream, std::string& into);

  std::array<int, 3> pipes_{-1, -1, -1};
  std::unique_ptr<Child> supervisor_;
  std::string unsent_;
  std::size_t sent_ = 0;
  std::string received_;
  std::size_t taken_ = 0;
  std::string errors_;
};

}  // namespace hbx
