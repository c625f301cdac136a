// Zip archives in memory.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

struct zip;

namespace hbx {

bool is_zip(std::string_view bytes);

// Every function throws Error, naming the archive, at bad data.
class Zip {
 public:
  struct Entry {
    std::uint64_t index;
    std::string name;  // It includes the member's folder.
    std::uint64_t size;
    std::uint32_t crc;
  };

  // The bytes must outlive it.
  Zip(std::string name, std::string_view bytes);

  // The folder of metadata that macOS adds is left out.
  std::vector<Entry> entries() const;
  std::string read(const Entry& entry) const;

  // These find a member by its name, in any case and in any folder.
  bool has(const std::string& member) const;
  std::optional<std::string> read(const std::string& member) const;
  // Whether a member that is not empty has a name that begins so, in lower case.
  bool has_data(std::string_view prefix) const;

 private:
  std::string read(std::uint64_t index, const std::string& member) const;

  std::string name_;
  std::unique_ptr<zip, void (*)(zip*)> archive_;
};

// Makes an archive of these names and contents. The same members give the same bytes.
std::string zip_bytes(const std::vector<std::pair<std::string, std::string>>& members);

}  // namespace hbx
