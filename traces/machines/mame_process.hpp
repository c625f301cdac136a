// A running MAME, with the script mame_link.lua in it. It never outlives the process that started it.
#pragma once

#include <fstream>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "model/fixed.hpp"
#include "traces/support/child.hpp"
#include "traces/support/scratch_folder.hpp"

namespace hbx {

struct MameProgram {
  std::string path;
  std::string version;
};

// $HBX_MAME, or else the `mame` on PATH or among Debian's games. Throws Error, saying what to install.
MameProgram find_mame(Seconds patience);

class MameProcess {
 public:
  // Starts MAME in `folder`, and waits for its first frame. MAME then needs the folder no more, and once that
  // is removed it has nowhere to leave files. `setup` is the members of the script's table of that name.
  MameProcess(const MameProgram& program, const ScratchFolder& folder, std::vector<std::string> arguments,
              const std::string& setup);

  // Adds one of the script's commands to the next request.
  void queue(char command, u32 first = 0, u32 second = 0, std::span<const u8> bytes = {});
  // Sends the request. `reply` has the size of all that it reads. Throws Trouble if MAME has ended.
  void exchange(std::span<u8> reply);

 private:
  bool receive(std::span<u8> reply);
  std::string obituary();

  std::optional<Child> child_;
  std::ifstream replies_;
  std::ifstream log_;
  std::string request_;
};

}  // namespace hbx
