// A forked worker that talks to its parent in whole messages, and never outlives it.
#pragma once

#include <sys/types.h>

#include <array>
#include <chrono>
#include <csignal>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace hbx {

using Seconds = std::chrono::duration<double>;
constexpr Seconds forever{1e9};

// A link is one end of a socket pair.
class Link {
 public:
  explicit Link(int descriptor) : descriptor_(descriptor) {}

  // Returns false if the other end has gone.
  bool send(std::string_view message) const;
  // Returns nothing if the other end has gone, or stays silent for this long.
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

// Says how a process ended: "exited with status 1", say.
std::string fate_text(const siginfo_t& fate);

// A worker calls this to discard standard output and error, which libraries write to, unless HBX_VERBOSE is
// set.
void silence_output();

}  // namespace hbx
