#include "traces/format/zip.hpp"

#include <zip.h>

#include <algorithm>

#include "model/error.hpp"
#include "traces/format/whole_file.hpp"
#include "traces/support/text.hpp"

namespace hbx {
namespace {

constexpr zip_flags_t by_bare_name = ZIP_FL_NOCASE | ZIP_FL_NODIR;

using ZipSource = std::unique_ptr<zip_source_t, decltype(&zip_source_free)>;

class Member final : public Bytes {
 public:
  Member(zip_t* archive, zip_uint64_t index) : file_(zip_fopen_index(archive, index, 0), zip_fclose) {
    if (!file_) problem_ = zip_strerror(archive);
  }

  std::size_t read(char* into, std::size_t size) override {
    const zip_int64_t count = file_ ? zip_fread(file_.get(), into, size) : -1;
    if (count < 0)
      throw Error("it cannot be unpacked: " + (file_ ? zip_file_strerror(file_.get()) : problem_));
    return static_cast<std::size_t>(count);
  }

 private:
  std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file_;
  std::string problem_;
};

// The archive takes a share in the source.
zip_t* open_archive(const ZipSource& source, int flags) {
  zip_t* archive = source ? zip_open_from_source(source.get(), flags, nullptr) : nullptr;
  if (archive != nullptr) zip_source_keep(source.get());
  return archive;
}

}  // namespace

bool is_zip(std::string_view bytes) { return bytes.starts_with("PK\3\4") || bytes.starts_with("PK\5\6"); }

Zip::Zip(std::string name, std::string_view bytes) : name_(std::move(name)), archive_(nullptr, zip_discard) {
  const ZipSource source(zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr), zip_source_free);
  archive_.reset(open_archive(source, ZIP_RDONLY));
  if (!archive_) throw Error(name_ + ": the zip archive is corrupt or truncated");
}

bool Zip::has(const std::string& member) const {
  return zip_name_locate(archive_.get(), member.c_str(), by_bare_name) >= 0;
}

std::optional<std::string> Zip::read(const std::string& member) const {
  const zip_int64_t index = zip_name_locate(archive_.get(), member.c_str(), by_bare_name);
  if (index < 0) return std::nullopt;
  return read(static_cast<std::uint64_t>(index), member);
}

std::string Zip::read(const Entry& entry) const { return read(entry.index, entry.name); }

std::string Zip::read(std::uint64_t index, const std::string& member) const {
  Member bytes(archive_.get(), index);
  return all_bytes(name_ + ": " + printable(member), bytes);
}

std::vector<Zip::Entry> Zip::entries() const {
  std::vector<Entry> entries;
  zip_stat_t entry;
  for (zip_uint64_t index = 0; zip_stat_index(archive_.get(), index, 0, &entry) == 0; ++index) {
    const std::string name = entry.name == nullptr ? "" : entry.name;
    if (!name.starts_with("__MACOSX/")) entries.push_back({index, name, entry.size, entry.crc});
  }
  return entries;
}

bool Zip::has_data(std::string_view prefix) const {
  return std::ranges::any_of(entries(), [&](const Entry& entry) {
    return entry.size > 0 && lower_case(entry.name).starts_with(prefix);
  });
}

std::string zip_bytes(const std::vector<std::pair<std::string, std::string>>& members) {
  constexpr zip_uint16_t first_of_january_1980 = 1 << 5 | 1;
  const auto require = [](bool done) {
    if (!done) throw Error("the zip archive could not be made");
  };
  const ZipSource buffer(zip_source_buffer_create(nullptr, 0, 0, nullptr), zip_source_free);
  std::unique_ptr<zip_t, decltype(&zip_discard)> archive(open_archive(buffer, ZIP_TRUNCATE), zip_discard);
  require(archive != nullptr);
  for (const auto& [name, contents] : members) {
    const ZipSource source(zip_source_buffer(archive.get(), contents.data(), contents.size(), 0),
                           zip_source_free);
    const zip_int64_t index = zip_file_add(archive.get(), name.c_str(), source.get(), 0);
    require(index >= 0);
    zip_source_keep(source.get());
    zip_file_set_dostime(archive.get(), static_cast<zip_uint64_t>(index), 0, first_of_january_1980, 0);
  }
  zip_t* closing = archive.release();
  if (zip_close(closing) != 0) archive.reset(closing);
  zip_stat_t whole;
  require(!archive && zip_source_stat(buffer.get(), &whole) == 0 && zip_source_open(buffer.get()) == 0);
  std::string bytes(whole.size, 0);
  require(zip_source_read(buffer.get(), bytes.data(), bytes.size()) == std::ssize(bytes));
  return bytes;
}

}  // namespace hbx
