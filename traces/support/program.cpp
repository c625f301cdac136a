#include "traces/support/program.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <utility>

#include "model/error.hpp"
#include "traces/support/supervisor.hpp"
#include "traces/support/text.hpp"

namespace hbx {
namespace {

constexpr std::size_t longest_line = std::size_t{64} << 10;
constexpr std::size_t error_lines_shown = 24;

// Many runtimes print a crash's message first and a long, indented stack trace after it. Each run of indented
// lines is cut to its two ends, so that the message stays in view.
std::vector<std::string_view> without_middle_frames(const std::vector<std::string_view>& lines) {
  constexpr std::ptrdiff_t kept_at_each_end = 3;
  const auto indented = [](std::string_view line) { return line.starts_with(' ') || line.starts_with('\t'); };
  std::vector<std::string_view> kept;
  for (auto line = lines.begin(); line != lines.end();) {
    const auto after_run = std::find_if_not(line + 1, lines.end(), indented);
    if (after_run - line > 2 * kept_at_each_end + 2) {
      kept.insert(kept.end(), line, line + 1 + kept_at_each_end);
      kept.emplace_back("    ...");
      line = after_run - kept_at_each_end;
    }
    kept.insert(kept.end(), line, after_run);
    line = after_run;
  }
  return kept;
}

}  // namespace

Program::Program(const std::string& command) {
  // A handler, unlike SIG_IGN, is not handed down to the program.
  std::signal(SIGPIPE, [](int) {});
  std::array<int, 3> theirs{};
  for (const Stream stream : {input, output, errors}) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) throw Error(std::string("cannot make a pipe: ") + std::strerror(errno));
    pipes_[stream] = ends[stream == input ? 1 : 0];
    theirs[stream] = ends[stream == input ? 0 : 1];
    fcntl(pipes_[stream], F_SETFL, O_NONBLOCK);
  }
  supervisor_ = std::make_unique<Child>([&](const Link& parent) { supervise(command, parent); }, theirs);
  for (const int end : theirs) close(end);
}

Program::~Program() {
  stop();
  for (const int end : pipes_) close(end);
}

void Program::send(std::string text) {
  unsent_ = unsent_.substr(std::exchange(sent_, 0)) + std::move(text);
  write_some();
}

bool Program::write_some() {
  const ssize_t count = write(pipes_[input], unsent_.data() + sent_, unsent_.size() - sent_);
  if (count < 0 && errno == EPIPE) sent_ = unsent_.size();
  if (count > 0) sent_ += static_cast<std::size_t>(count);
  return count > 0;
}

bool Program::read_some(Stream stream, std::string& into) {
  char bytes[1 << 16];
  const ssize_t count = read(pipes_[stream], bytes, sizeof bytes);
  if (count > 0) into.append(bytes, static_cast<std::size_t>(count));
  if (count == 0) close(std::exchange(pipes_[stream], -1));
  constexpr std::size_t errors_kept = std::size_t{128} << 10;
  if (errors_.size() > errors_kept) errors_.erase(0, errors_.size() - errors_kept);
  return count > 0;
}

std::optional<std::string> Program::line(Seconds patience) {
  using Clock = std::chrono::steady_clock;
  for (auto since = Clock::now();;) {
    const std::size_t end = std::min(received_.find('\n', taken_), taken_ + longest_line);
    if (end < received_.size()) {
      std::string text = received_.substr(taken_, end - taken_);
      taken_ = end + 1;
      if (text.ends_with('\r')) text.pop_back();
      return text;
    }
    received_.erase(0, std::exchange(taken_, 0));
    const Seconds left = patience - (Clock::now() - since);
    if (pipes_[output] < 0 || left <= Seconds(0)) return std::nullopt;
    pollfd streams[] = {{sent_ < unsent_.size() ? pipes_[input] : -1, POLLOUT, 0},
                        {pipes_[output], POLLIN, 0},
                        {pipes_[errors], POLLIN, 0}};
    poll(streams, 3, static_cast<int>(std::min(left.count(), 60.0) * 1000) + 1);
    if (streams[input].revents != 0 && write_some()) since = Clock::now();
    if (streams[output].revents != 0) read_some(output, received_);
    if (streams[errors].revents != 0) read_some(errors, errors_);
  }
}

std::string Program::finish() {
  // A dying program closes its output a moment before it can be waited for.
  constexpr Seconds dying_time{0.5};
  std::string fate = supervisor_ ? supervisor_->link().receive(dying_time).value_or("hung") : "has ended";
  stop();
  return fate;
}

void Program::stop() {
  if (!supervisor_) return;
  supervisor_->signal(SIGTERM);
  // The link closes when the supervisor has done its work.
  constexpr Seconds patience{5};
  while (supervisor_->link().receive(patience)) continue;
  supervisor_.reset();
}

std::string Program::last_words() {
  for (int reads = 0; reads < 16 && pipes_[errors] >= 0 && read_some(errors, errors_);) ++reads;
  const std::vector<std::string_view> lines = without_middle_frames(words_of(errors_, "\r\n"));
  std::string text;
  for (std::size_t n = lines.size() - std::min(lines.size(), error_lines_shown); n < lines.size(); ++n) {
    text += "\n  | " + printable(lines[n].substr(0, 200));
  }
  return text;
}

}  // namespace hbx
