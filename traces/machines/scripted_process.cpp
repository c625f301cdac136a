#include "traces/machines/scripted_process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>

#include "traces/support/output_file.hpp"
#include "traces/support/text.hpp"
#include "traces/support/trouble.hpp"

namespace hbx {
namespace {

namespace fs = std::filesystem;

bool is_program(const fs::path& path) {
  std::error_code unreadable;
  return fs::is_regular_file(path, unreadable) && access(path.c_str(), X_OK) == 0;
}

std::string program_path(const ProgramKind& kind) {
  const char* chosen = std::getenv(std::string(kind.variable).c_str());
  const std::string command = lower_case(kind.title);
  const std::string name = chosen != nullptr && *chosen != 0 ? chosen : command;
  const char* path = std::getenv("PATH");
  std::string folders = fmt::format("{}:/usr/local/games:/usr/games", path != nullptr ? path : "");
  if (name.find('/') != std::string::npos) folders = ".";
  for (const std::string_view folder : words_of(folders, ":")) {
    if (is_program(fs::path(folder) / name)) return fs::absolute(fs::path(folder) / name);
  }
  if (name != command)
    throw Error(fmt::format("{} is {}, which is no program", kind.variable, in_quotes(name)));
  throw Error(fmt::format("{} is not on PATH or in /usr/games: apt install {}, or name the program in {}",
                          kind.title, command, kind.variable));
}

[[noreturn]] void become(const std::string& program, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), program);
  std::vector<char*> words;
  words.reserve(arguments.size() + 1);
  for (std::string& argument : arguments) words.push_back(argument.data());
  words.push_back(nullptr);
  execv(program.c_str(), words.data());
  throw Error(fmt::format("cannot run {}: {}", program, std::strerror(errno)));
}

void send_output_to(const std::string& path) {
  const int file = open(path.c_str(), O_WRONLY | O_CLOEXEC);
  dup2(file, STDOUT_FILENO);
  dup2(file, STDERR_FILENO);
}

}  // namespace

FoundProgram find_program(const ProgramKind& kind, Seconds patience) {
  const std::string path = program_path(kind);
  const ScratchFolder folder;
  write_file(folder / "version", "");
  Child child([&](const Link& parent) {
    dup2(parent.descriptor(), STDIN_FILENO);
    send_output_to(folder / "version");
    become(path, {std::string(kind.version_option)});
  });
  child.link().receive(patience);  // This wait ends when the program does.
  child.finish();
  std::ifstream output(folder / "version");
  for (std::string word; output >> word;) {
    if (word.size() > 2 && parse_integer(word.substr(0, 1)) && word[1] == '.') return {path, word};
  }
  throw Error(fmt::format("{} does not answer {} as {} does", path, kind.version_option, kind.title));
}

ScriptedProcess::ScriptedProcess(const Launch& launch, const ScratchFolder& folder) {
  write_file(folder / "link.lua", launch.script);
  write_file(folder / "log", "");
  if (mkfifo((folder / "replies").c_str(), 0600) != 0) {
    throw Error(fmt::format("cannot make a pipe in {}: {}", folder.path(), std::strerror(errno)));
  }
  child_.emplace([&](const Link& parent) {
    // It is held open from here on, so that the pipe ends exactly when the program does.
    open((folder / "replies").c_str(), O_WRONLY);
    dup2(parent.descriptor(), STDIN_FILENO);
    send_output_to(folder / "log");
    fs::current_path(folder.path());
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    for (const auto& [variable, value] : launch.environment) setenv(variable, value, 1);
    become(launch.program, launch.arguments);
  });
  replies_.open(folder / "replies", std::ios::binary);
  log_.open(folder / "log");
  if (!receive({})) throw Error("it " + exit_report());
}

void ScriptedProcess::queue(char command, u32 first, u32 second, std::span<const u8> bytes) {
  const std::array numbers{first, second};
  request_ += command;
  request_.append(reinterpret_cast<const char*>(numbers.data()), sizeof numbers);
  request_.append(bytes.begin(), bytes.end());
}

void ScriptedProcess::exchange(std::span<u8> reply) {
  const bool sent = child_->link().send(request_);
  request_.clear();
  if (!sent || !receive(reply)) throw Trouble("it " + exit_report());
}

// Every reply ends in a full stop.
bool ScriptedProcess::receive(std::span<u8> reply) {
  replies_.read(reinterpret_cast<char*>(reply.data()), std::ssize(reply));
  return replies_.get() == '.';
}

// Says how the program ended, and gives its last lines of output.
std::string ScriptedProcess::exit_report() {
  constexpr std::size_t most_lines = 4;
  std::string text = child_->finish();
  std::vector<std::string> lines;
  for (std::string line; std::getline(log_, line);) {
    const bool routine = line.empty() || line.starts_with("ALSA") || line.starts_with("Warning: -video none");
    if (!routine) lines.push_back(line);
    if (lines.size() > most_lines) lines.erase(lines.begin());
  }
  for (const std::string& line : lines) text += "\n  " + line;
  return text;
}

}  // namespace hbx
