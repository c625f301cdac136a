// A forked worker that talks to its parent in whole messages, and never outlives it.
#pragma once

#include <sys/types.h>

#include <array>
#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace hbx {

using Seconds = std::chrono::duration<double>;
constexpr Seconds forever{1e9};

// One end of a socket pair.
class Link {
 public:
  explicit Link(int descriptor) : descriptor_(descriptor) {}

  // False if the other end has gone.
  bool send(std::string_view message) const;
  // Nothing if the other end has gone, or stays silent for this long.
  std::optional<std::string> receive(Seconds patience = forever) const;
  int descriptor() const { return descriptor_; }

 private:
  bool fill(char* into, std::size_t size, Seconds patience) const;

  int descriptor_;
};

class Child {
 public:
  // Runs `work` in a new process, which then exits. The process has its own process group, so that Ctrl-C
  // reaches only the parent, and is killed if the thread that made it ends.
  explicit Child(const std::function<void(const Link&)>& work,
                 const std::array<int, 3>& standard_streams = {0, 1, 2});
  Child(const Child&) = delete;
  ~Child();

  const Link& link() const { return link_; }
  std::size_t resident_bytes() const;
  void signal(int number) const;

  // Ends the process and its group, and says what had become of it: "crashed (Segmentation fault)", say.
  std::string finish();

 private:
  pid_t id_ = -1;
  Link link_{-1};
};

// In a worker: discards standard output and error, which libraries write to, unless HBX_VERBOSE is set.
void silence_output();

}  // namespace hbx
