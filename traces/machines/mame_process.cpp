#include "traces/machines/mame_process.hpp"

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

constexpr std::string_view script =
#include "mame_link.lua.inc"
    ;

// No picture, sound, input device or file of the user's.
constexpr std::string_view headless =
    "-noreadconfig -noplugins -skip_gameinfo -nothrottle -video none -sound none -numprocessors 1 "
    "-keyboardprovider none -mouseprovider none -lightgunprovider none -joystickprovider none "
    "-uifontprovider none -joystick_contradictory -autoboot_script link.lua";

bool is_program(const fs::path& path) {
  std::error_code unreadable;
  return fs::is_regular_file(path, unreadable) && access(path.c_str(), X_OK) == 0;
}

std::string program_path() {
  const char* chosen = std::getenv("HBX_MAME");
  const std::string name = chosen != nullptr && *chosen != 0 ? chosen : "mame";
  const char* path = std::getenv("PATH");
  std::string folders = fmt::format("{}:/usr/local/games:/usr/games", path != nullptr ? path : "");
  if (name.find('/') != std::string::npos) folders = ".";
  for (const std::string_view folder : words_of(folders, ":")) {
    if (is_program(fs::path(folder) / name)) return fs::absolute(fs::path(folder) / name);
  }
  if (name != "mame") throw Error(fmt::format("HBX_MAME is {}, which is no program", in_quotes(name)));
  throw Error("MAME is not on PATH or in /usr/games: apt install mame, or name the program in HBX_MAME");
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

MameProgram find_mame(Seconds patience) {
  const std::string path = program_path();
  const ScratchFolder folder;
  write_file(folder / "version", "");
  Child child([&](const Link& parent) {
    dup2(parent.descriptor(), STDIN_FILENO);
    send_output_to(folder / "version");
    become(path, {"-version"});
  });
  child.link().receive(patience);  // which ends when the program does
  child.finish();
  std::ifstream output(folder / "version");
  for (std::string word; output >> word;) {
    if (word.starts_with("0.")) return {path, word};
  }
  throw Error(path + " does not answer -version as MAME does");
}

MameProcess::MameProcess(const MameProgram& program, const ScratchFolder& folder,
                         std::vector<std::string> arguments, const std::string& setup) {
  write_file(folder / "link.lua",
             fmt::format("local setup = {{ replies = 'replies', {} }} {}", setup, script));
  write_file(folder / "log", "");
  if (mkfifo((folder / "replies").c_str(), 0600) != 0) {
    throw Error(fmt::format("cannot make a pipe in {}: {}", folder.path(), std::strerror(errno)));
  }
  for (const std::string_view word : words_of(headless, " ")) arguments.emplace_back(word);
  child_.emplace([&](const Link& parent) {
    // Held open from here on, so that the pipe ends exactly when MAME does.
    open((folder / "replies").c_str(), O_WRONLY);
    dup2(parent.descriptor(), STDIN_FILENO);
    send_output_to(folder / "log");
    fs::current_path(folder.path());
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    become(program.path, arguments);
  });
  replies_.open(folder / "replies", std::ios::binary);
  log_.open(folder / "log");
  if (!receive({})) throw Error("it " + obituary());
}

void MameProcess::queue(char command, u32 first, u32 second, std::span<const u8> bytes) {
  const std::array numbers{first, second};
  request_ += command;
  request_.append(reinterpret_cast<const char*>(numbers.data()), sizeof numbers);
  request_.append(bytes.begin(), bytes.end());
}

void MameProcess::exchange(std::span<u8> reply) {
  const bool sent = child_->link().send(request_);
  request_.clear();
  if (!sent || !receive(reply)) throw Trouble("it " + obituary());
}

// Every reply ends in a full stop.
bool MameProcess::receive(std::span<u8> reply) {
  replies_.read(reinterpret_cast<char*>(reply.data()), std::ssize(reply));
  return replies_.get() == '.';
}

// How MAME ended, and its last words.
std::string MameProcess::obituary() {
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
