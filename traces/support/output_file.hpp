// Output that appears whole or not at all.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace hbx {

// The bytes go to a file with no name in the same folder, which takes the path's place and mode on commit.
// `-` is standard output; a device, a pipe or an open descriptor such as /dev/stdout is written directly.
// Every member throws Error.
class OutputFile {
 public:
  explicit OutputFile(std::string path);
  OutputFile(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::string_view bytes);
  void commit();

 private:
  void open_temporary();
  [[noreturn]] void fail() const;

  std::string path_;
  std::string temporary_;  // empty when writing directly
  bool unnamed_ = false;
  int descriptor_ = -1;
};

void write_file(const std::string& path, std::string_view bytes);

// Throws Error if `output` is one of the inputs, under any name.
void refuse_overwrite(const std::string& output, const std::vector<std::string>& inputs);

}  // namespace hbx
