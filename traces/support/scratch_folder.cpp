#include "traces/support/scratch_folder.hpp"

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>

#include "model/error.hpp"

namespace hbx {

ScratchFolder::ScratchFolder() : path_(std::filesystem::temp_directory_path() / "hbx-XXXXXX") {
  if (mkdtemp(path_.data()) == nullptr) throw Error("cannot make " + path_ + ": " + std::strerror(errno));
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace hbx
