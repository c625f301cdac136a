// A reader refuses what is past these. Each limit is far above real use; docs/format.md and docs/importing.md
// list them.
#pragma once

#include <cstddef>

namespace hbx::limits {

constexpr std::size_t line_bytes = std::size_t{64} << 10;
constexpr std::size_t header_bytes = std::size_t{8} << 20;
constexpr std::size_t header_lines = 20'000;
constexpr std::size_t blank_lines = 1'000'000;  // in a row
constexpr std::size_t table_columns = 256;
constexpr std::size_t stage_columns = 16'384;
constexpr std::size_t stage_rows = 4'096;
constexpr std::size_t stage_cells = std::size_t{4} << 20;
constexpr int coordinate = 1 << 24;  // of an origin or an object, either way from 0

constexpr std::size_t movie_bytes = std::size_t{128} << 20;  // of a file or a zip's member, unpacked
constexpr std::size_t movie_records = 5'000'000;             // 23 hours at 60 Hz
constexpr std::size_t tas_reads = 1'000;
constexpr std::size_t tas_depth = 16;  // of Read within Read, and of Repeat within Repeat

}  // namespace hbx::limits
