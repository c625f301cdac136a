// A campaign's folder. Every file in it is written whole and under a name of its own, so any number of
// processes may share it, and any may be killed. docs/fuzzing.md has the layout.
#pragma once

#include <string>
#include <vector>

#include "traces/format/trace.hpp"

namespace hbx {

class Folder {
 public:
  static constexpr int format_version = 1;
  static constexpr std::size_t hash_digits = 8;  // in a file's name
  static constexpr const char* findings = "findings";
  static constexpr const char* unconfirmed = "unconfirmed";
  static constexpr const char* trouble = "trouble";
  static constexpr const char* corpus = "corpus";
  static constexpr const char* runs = "runs";

  // Makes the folder if need be. Throws Error if it holds a campaign of another game.
  Folder(std::string path, const Game& game);
  // Throws Error if there is no campaign there.
  explicit Folder(std::string path);

  const std::string& path() const { return path_; }
  const Game& game() const { return *game_; }

  // Gives the files of one part and its subfolders, in order of name. Throws Error if it cannot be read.
  std::vector<std::string> files(const char* part) const;
  std::string path_of(const char* part, const std::string& name) const;

  // Both throw Error, also at a pipe or a device, which could hang the run.
  static Trace read(const std::string& path);
  static std::string read_bytes(const std::string& path);

  // Writes the trace as PART/LABEL-HASH.zst, or .case if it has only row 0, and returns the path.
  std::string add(const char* part, const std::string& label, const Trace& trace) const;

  // Keeps other processes out of the findings while it lives.
  class Lock {
   public:
    explicit Lock(const Folder& folder);
    Lock(const Lock&) = delete;
    ~Lock();

   private:
    int descriptor_;
  };

 private:
  void read_manifest();

  std::string path_;
  const Game* game_ = nullptr;
};

// Gives the hash by which a campaign's files are named and compared, in hexadecimal.
std::string content_hash(std::string_view bytes);

}  // namespace hbx
