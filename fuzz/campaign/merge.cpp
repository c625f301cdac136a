#include "fuzz/campaign/merge.hpp"

#include <filesystem>
#include <set>

#include "fuzz/campaign/run_log.hpp"
#include "model/error.hpp"
#include "traces/support/output_file.hpp"

namespace hbx {
namespace {

// A job rewrites its log as it goes, so two files of one name may be one log at two times. If they are, this
// says whether the incoming one is the later.
std::optional<bool> is_later_state(const std::string& incoming_path, const std::string& present_path) {
  try {
    const RunLog incoming = RunLog::read(incoming_path);
    const RunLog present = RunLog::read(present_path);
    if (incoming.started != present.started || incoming.seed != present.seed) return std::nullopt;
    return std::tie(incoming.tally.frames, incoming.seconds) >
           std::tie(present.tally.frames, present.seconds);
  } catch (const Error&) {
    return std::nullopt;  // Both are kept, and `hbx report` names the damaged one.
  }
}

std::size_t merge_part(const std::vector<Folder>& folders, const Folder& joint, const char* part) {
  namespace fs = std::filesystem;
  std::set<std::string> hashes;
  for (const std::string& file : joint.files(part)) hashes.insert(content_hash(Folder::read_bytes(file)));
  std::size_t copied = 0;
  for (const Folder& folder : folders) {
    for (const std::string& file : folder.files(part)) {
      const std::string bytes = Folder::read_bytes(file);
      const std::string hash = content_hash(bytes);
      if (!hashes.insert(hash).second) continue;
      const fs::path name = fs::path(file).filename();
      std::string target = joint.path_of(part, name);
      const std::optional<bool> later = std::string_view(part) == Folder::runs && fs::exists(target)
                                            ? is_later_state(file, target)
                                            : std::nullopt;
      if (later == false) continue;
      for (std::string stem = name.stem(); !later && fs::exists(fs::symlink_status(target));) {
        stem += '-' + hash.substr(0, Folder::hash_digits);
        target = joint.path_of(part, stem + name.extension().string());
      }
      write_file(target, bytes);
      ++copied;
    }
  }
  return copied;
}

}  // namespace

std::size_t merge_campaigns(const std::vector<Folder>& folders, const Folder& joint) {
  const Folder::Lock lock(joint);
  std::size_t copied = 0;
  for (const char* part :
       {Folder::findings, Folder::unconfirmed, Folder::trouble, Folder::corpus, Folder::runs})
    copied += merge_part(folders, joint, part);
  return copied;
}

}  // namespace hbx
