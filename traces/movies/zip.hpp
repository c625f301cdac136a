// Zip archives in memory.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

struct zip;

namespace hbx {

// Every member throws Error, naming the archive, at bad data.
class Zip {
 public:
  // The bytes must outlive it.
  Zip(std::string name, std::string_view bytes);

  // Members are named in any case, and without their folder.
  bool has(const std::string& member) const;
  std::optional<std::string> read(const std::string& member) const;
  // Whether a member that is not empty has a name that begins so, in lower case.
  bool has_data(std::string_view prefix) const;

 private:
  std::string name_;
  std::unique_ptr<zip, void (*)(zip*)> archive_;
};

// An archive of these names and contents. The same members give the same bytes.
std::string zip_bytes(const std::vector<std::pair<std::string, std::string>>& members);

}  // namespace hbx
