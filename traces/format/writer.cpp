#include "traces/format/writer.hpp"

#include <zstd.h>

#include <algorithm>
#include <cmath>

#include "model/error.hpp"
#include "model/playback.hpp"
#include "traces/format/events.hpp"
#include "traces/format/header.hpp"
#include "traces/support/output_file.hpp"
#include "traces/support/text.hpp"

namespace hbx {
namespace {

bool is_called_for(const Field& field, const Stage& stage) {
  if (field.shown == Field::Shown::with_terrain) return !stage.plain();
  return field.shown == Field::Shown::always ||
         (field.shown == Field::Shown::with_objects && !stage.objects.empty());
}

class Text {
 public:
  explicit Text(const Trace& first, const std::vector<std::string>& left_out = {})
      : records_(!first.frames.records.empty()), events_(records_ || !first.setup.events.empty()) {
    const Case& setup = first.setup;
    std::vector<std::string> row_0;
    std::string names =
        std::string(records_ ? "frame,record,input" : "frame,input") + (events_ ? ",event" : "");
    for (std::size_t channel = 0; channel < first.frames.channels.size(); ++channel) {
      const std::string& name = first.frames.channels[channel];
      const Field* field = setup.game->field(name);
      if (std::ranges::count(left_out, name) > 0) continue;
      columns_.push_back({channel, field});
      names += name.find_first_of(",\"") == std::string::npos ? with_formula_guards("," + name) : ",";
      if (setup.get(name) == first.frames.at(0, channel)) row_0.push_back(name);
    }
    text = header_text(first, row_0, events_ ? 2 : version_for(setup.stage)) + names + "\n";
    add_row(first, 0);
    add_rows(first);
  }

  void add_rows(const Trace& piece) {
    for (std::size_t row = 1; row < piece.written_rows(); ++row) add_row(piece, row);
  }

  std::string text;

 private:
  struct Column {
    std::size_t channel;
    const Field* field;
  };

  void add_row(const Trace& piece, std::size_t row) {
    text += std::to_string(frame_++);
    text += ',';
    if (records_) {
      const std::vector<u32>& records = piece.frames.records;
      if (row < records.size() && records[row] != 0) text += std::to_string(records[row]);
      text += ',';
    }
    if (row > 0) text += piece.setup.inputs[row - 1].text();
    if (events_) append_events(text += ',', piece.setup.events_on(row));
    for (const auto& [channel, field] : columns_) {
      text += ',';
      const double figure = row < piece.frames.rows() ? piece.frames.at(row, channel) : not_recorded;
      if (is_recorded(figure)) append_figure(text, figure, field);
    }
    text += '\n';
  }

  bool records_;  // whether there is such a column
  bool events_;
  std::vector<Column> columns_;
  std::size_t frame_ = 0;
};

}  // namespace

struct TraceWriter::Parts {
  Parts(const std::string& path, const Trace& first, const std::vector<std::string>& left_out)
      : table(first, left_out), file(path) {
    if (!path.ends_with(".zst")) return;
    packer.reset(ZSTD_createCCtx());
    ZSTD_CCtx_setParameter(packer.get(), ZSTD_c_checksumFlag, 1);
    ZSTD_CCtx_setParameter(packer.get(), ZSTD_c_compressionLevel, 6);
  }

  void flush(ZSTD_EndDirective directive) {
    if (packer) {
      std::string packed(ZSTD_CStreamOutSize(), 0);
      ZSTD_inBuffer in{table.text.data(), table.text.size(), 0};
      for (bool done = false; !done;) {
        ZSTD_outBuffer out{packed.data(), packed.size(), 0};
        const std::size_t left = ZSTD_compressStream2(packer.get(), &out, &in, directive);
        if (ZSTD_isError(left) != 0) throw Error(ZSTD_getErrorName(left));
        file.write({packed.data(), out.pos});
        done = directive == ZSTD_e_end ? left == 0 : in.pos == in.size;
      }
    } else {
      file.write(table.text);
    }
    table.text.clear();
  }

  Text table;
  OutputFile file;
  std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> packer{nullptr, ZSTD_freeCCtx};
};

TraceWriter::TraceWriter(const std::string& path, const Trace& first,
                         const std::vector<std::string>& left_out)
    : parts_(std::make_unique<Parts>(path, first, left_out)) {}

TraceWriter::~TraceWriter() = default;

void TraceWriter::append(const Trace& piece) {
  parts_->flush(ZSTD_e_continue);
  parts_->table.add_rows(piece);
}

void TraceWriter::commit() {
  parts_->flush(ZSTD_e_end);
  parts_->file.commit();
}

void write_trace(const std::string& path, const Trace& trace) { TraceWriter(path, trace).commit(); }

std::string trace_text(const Trace& trace) { return Text(trace).text; }

std::vector<std::string> idle_columns(const Case& setup, const Frames& frames) {
  std::vector<std::string> names;
  for (std::size_t channel = 0; channel < frames.channels.size(); ++channel) {
    const Field* field = setup.game->field(frames.channels[channel]);
    bool idle =
        field != nullptr && field->shown != Field::Shown::hidden && !is_called_for(*field, setup.stage);
    for (std::size_t row = 0; idle && row < frames.rows(); ++row) idle = frames.at(row, channel) == 0;
    if (idle) names.push_back(field->name);
  }
  return names;
}

Trace as_trace(const Case& setup, Notes notes) {
  Trace trace{setup, {}, std::move(notes)};
  const Playback start(setup);
  for (const Field& field : setup.game->fields) {
    if (!is_called_for(field, setup.stage)) continue;
    trace.frames.channels.push_back(field.name);
    trace.frames.figures.push_back(start.get(field));
  }
  return trace;
}

}  // namespace hbx
