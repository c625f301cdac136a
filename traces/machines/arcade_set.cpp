#include "traces/machines/arcade_set.hpp"

#include <zip.h>

#include <cstring>
#include <memory>

#include "model/error.hpp"

namespace hbx {
namespace {

using Archive = std::unique_ptr<zip_t, decltype(&zip_discard)>;

Archive open_archive(std::span<const u8> zip) {
  zip_source_t* source = zip_source_buffer_create(zip.data(), zip.size(), 0, nullptr);
  Archive archive(source != nullptr ? zip_open_from_source(source, ZIP_RDONLY, nullptr) : nullptr,
                  zip_discard);
  if (!archive) zip_source_free(source);
  return archive;
}

std::optional<zip_stat_t> find_part(zip_t* archive, u32 crc) {
  constexpr zip_uint64_t largest = 16 << 20;
  zip_stat_t entry{};
  for (zip_uint64_t index = 0; zip_stat_index(archive, index, 0, &entry) == 0; ++index) {
    if (entry.crc == crc && entry.size <= largest) return entry;
  }
  return std::nullopt;
}

}  // namespace

bool is_zip(std::span<const u8> file) {
  return file.size() > 4 && std::memcmp(file.data(), "PK\3\4", 4) == 0;
}

std::optional<std::vector<u8>> joined_parts(std::span<const u8> zip, const ArcadeSet& set,
                                            const std::string& path) {
  const Archive archive = open_archive(zip);
  if (!archive) throw Error(path + " is a damaged zip file");
  std::vector<u8> joined;
  for (const u32 crc : set.parts) {
    const auto part = find_part(archive.get(), crc);
    if (!part) return std::nullopt;
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(
        zip_fopen_index(archive.get(), part->index, 0), zip_fclose);
    const std::size_t at = joined.size();
    joined.resize(at + part->size);
    if (!file ||
        zip_fread(file.get(), joined.data() + at, part->size) != static_cast<zip_int64_t>(part->size)) {
      throw Error(path + " is a damaged zip file: " + part->name + " cannot be read");
    }
  }
  return joined;
}

}  // namespace hbx
