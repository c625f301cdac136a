#include "traces/support/child.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <thread>
#include <utility>

#include "model/error.hpp"

namespace hbx {

bool Link::send(std::string_view message) const {
  const std::size_t size = message.size();
  std::string bytes(reinterpret_cast<const char*>(&size), sizeof size);
  bytes += message;
  for (std::string_view rest = bytes; !rest.empty();) {
    const ssize_t count = ::send(descriptor_, rest.data(), rest.size(), MSG_NOSIGNAL);
    if (count < 0 && errno != EINTR) return false;
    if (count > 0) rest.remove_prefix(static_cast<std::size_t>(count));
  }
  return true;
}

std::optional<std::string> Link::receive(Seconds patience) const {
  std::size_t size = 0;
  if (!fill(reinterpret_cast<char*>(&size), sizeof size, patience)) return std::nullopt;
  std::string message(size, 0);
  if (!fill(message.data(), size, patience)) return std::nullopt;
  return message;
}

bool Link::fill(char* into, std::size_t size, Seconds patience) const {
  const int milliseconds =
      patience >= forever ? -1 : static_cast<int>(std::min(patience.count() * 1000, 2e9));
  while (size > 0) {
    const ssize_t count = recv(descriptor_, into, size, MSG_DONTWAIT);
    if (count > 0) {
      into += count;
      size -= static_cast<std::size_t>(count);
      continue;
    }
    const bool gone = count == 0 || (errno != EAGAIN && errno != EINTR);
    pollfd ready{descriptor_, POLLIN, 0};
    if (gone || poll(&ready, 1, milliseconds) == 0) return false;
  }
  return true;
}

Child::Child(const std::function<void(const Link&)>& work, const std::array<int, 3>& standard_streams) {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
    throw Error(fmt::format("cannot start a worker: {}", std::strerror(errno)));
  }
  std::fflush(nullptr);
  const pid_t parent = getpid();
  id_ = fork();
  if (id_ == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent) _exit(1);
    setpgid(0, 0);
    std::signal(SIGTTOU, SIG_IGN);
    for (std::size_t stream = 0; stream < standard_streams.size(); ++stream) {
      dup2(standard_streams[stream], static_cast<int>(stream));
    }
    // Other workers' sockets must close here, or their ends would never be seen.
    constexpr int own = 3;
    if (ends[1] != own) dup3(ends[1], own, O_CLOEXEC);
    closefrom(own + 1);
    try {
      work(Link(own));
    } catch (const std::exception& error) {
      fmt::print(stderr, "hbx: {}\n", error.what());
      _exit(2);
    }
    _exit(0);
  }
  const int cause = errno;
  close(ends[1]);
  if (id_ < 0) {
    close(ends[0]);
    throw Error(fmt::format("cannot start a worker: {}", std::strerror(cause)));
  }
  link_ = Link(ends[0]);
}

Child::~Child() {
  if (id_ > 0) {
    kill(-id_, SIGKILL);
    kill(id_, SIGKILL);
    waitpid(id_, nullptr, 0);
  }
  close(link_.descriptor());
}

std::size_t Child::resident_bytes() const {
  std::size_t total = 0;
  std::size_t resident = 0;
  std::ifstream(fmt::format("/proc/{}/statm", id_)) >> total >> resident;
  return resident * static_cast<std::size_t>(getpagesize());
}

void Child::signal(int number) const {
  if (id_ > 0) kill(id_, number);
}

std::string Child::finish() {
  if (id_ < 0) return "has ended";
  // A dying process closes its socket a moment before it can be waited for.
  siginfo_t fate{};
  for (int tries = 0; tries < 200; ++tries) {
    waitid(P_PID, static_cast<id_t>(id_), &fate, WEXITED | WNOHANG | WNOWAIT);
    if (fate.si_pid != 0) break;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  kill(-id_, SIGKILL);
  kill(id_, SIGKILL);
  waitpid(std::exchange(id_, -1), nullptr, 0);
  return fate.si_pid == 0 ? "hung" : fate_text(fate);
}

std::string fate_text(const siginfo_t& fate) {
  if (fate.si_code == CLD_EXITED) return fmt::format("exited with status {}", fate.si_status);
  return fmt::format("crashed ({})", strsignal(fate.si_status));
}

void silence_output() {
  if (std::getenv("HBX_VERBOSE") != nullptr) {
    dup2(STDERR_FILENO, STDOUT_FILENO);
    return;
  }
  const int nowhere = open("/dev/null", O_WRONLY);
  dup2(nowhere, STDOUT_FILENO);
  dup2(nowhere, STDERR_FILENO);
  close(nowhere);
}

}  // namespace hbx
