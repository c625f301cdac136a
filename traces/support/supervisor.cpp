#include "traces/support/supervisor.hpp"

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstring>
#include <fstream>

#include "model/error.hpp"

namespace hbx {
namespace {

// The orphans of each child that is killed become children in turn, so this goes on until none is left.
void end_descendants() {
  for (bool any = true; any;) {
    any = false;
    std::ifstream children("/proc/thread-self/children");
    for (pid_t child = 0; children >> child;) {
      if (kill(child, SIGKILL) == 0 && waitpid(child, nullptr, 0) == child) any = true;
    }
  }
  // Some kernels have no list of children. The process group, which this process leads, is then the best
  // guess.
  kill(-getpid(), SIGKILL);
}

}  // namespace

void supervise(const std::string& command, const Link& parent) {
  sigset_t awaited;
  sigset_t usual;
  sigemptyset(&awaited);
  sigaddset(&awaited, SIGCHLD);
  sigaddset(&awaited, SIGTERM);
  sigprocmask(SIG_BLOCK, &awaited, &usual);
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  const pid_t shell = fork();
  if (shell == 0) {
    sigprocmask(SIG_SETMASK, &usual, nullptr);
    execl("/bin/sh", "sh", "-c", command.c_str(), nullptr);
  }
  if (shell <= 0) throw Error(std::string("cannot run /bin/sh: ") + std::strerror(errno));
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) close(stream);
  while (sigwaitinfo(&awaited, nullptr) != SIGTERM) {
    for (siginfo_t fate{}; waitid(P_ALL, 0, &fate, WEXITED | WNOHANG) == 0 && fate.si_pid != 0; fate = {}) {
      if (fate.si_pid == shell) parent.send(fate_text(fate));
    }
  }
  end_descendants();
}

}  // namespace hbx
