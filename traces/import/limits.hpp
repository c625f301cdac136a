// What the importers refuse. Each limit is far above real use; docs/importing.md lists them.
#pragma once

#include <cstddef>

namespace hbx::limits {

constexpr std::size_t movie_bytes = std::size_t{128} << 20;  // of a file or a zip's member, unpacked
constexpr std::size_t movie_records = 5'000'000;             // 23 hours at 60 Hz
constexpr std::size_t tas_reads = 1'000;
constexpr std::size_t tas_depth = 16;  // of Read within Read, and of Repeat within Repeat
constexpr std::size_t log_figures = 50'000'000;

}  // namespace hbx::limits
