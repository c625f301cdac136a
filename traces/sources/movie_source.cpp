#include "traces/sources/movie_source.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "model/playback.hpp"
#include "model/registry.hpp"
#include "traces/format/packing.hpp"
#include "traces/support/text.hpp"
#include "traces/support/wording.hpp"

namespace hbx {
namespace {

// A worker's message is one of these letters, then its text or bytes.
enum class Answer : char { frames = 'F', busy = '.', failure = 'E' };

// This runs in a worker, which plays the movie once. Each case is then played in a fork of the worker. No
// state is ever saved or loaded, so each is an unbroken run from power-on.
class MovieServer {
 public:
  MovieServer(const RealGame& real, const Playlist& movie, u32 record, const Link& parent)
      : movie_(movie),
        record_(record),
        link_(&parent),
        recorder_(real, [this](Visit visit) { take(std::move(visit)); }) {
    recorder_.on_frame = [this, frames = 0U](u32) mutable {
      constexpr unsigned frames_per_report = 256;
      if (++frames % frames_per_report == 0) send(Answer::busy, "");
    };
    recorder_.play(movie, record);
  }

  void serve(const Game& game) {
    while (const std::optional<std::string> message = link_->receive()) {
      Child fork([&](const Link& server) {
        link_ = &server;
        play(unpack_case(*message, game).value().inputs);
      });
      for (std::string answer; answer.empty() || answer.front() == static_cast<char>(Answer::busy);) {
        answer = fork.link().receive().value_or("");
        if (answer.empty()) throw Trouble(fork.finish());
        link_->send(answer);
      }
    }
  }

 private:
  void send(Answer kind, const std::string& text) const { link_->send(static_cast<char>(kind) + text); }

  void take(Visit visit) {
    if (std::ranges::count(visit.trace.frames.records, record_) > 0) visit_ = std::move(visit);
  }

  void play(const std::vector<Pad>& inputs) {
    constexpr int longest_lag = 1200;
    u32 record = record_;
    for (auto pad = inputs.begin(); pad != inputs.end() && !visit_; ++pad) {
      ++record;
      for (int lag = 0; !recorder_.step({{*pad}}, record) && lag < longest_lag; ++lag)
        record += movie_.by_pad_reads ? 0 : 1;
    }
    recorder_.finish("the script ends");
    send(Answer::frames, visit_ ? rows_from_start(*visit_) : "");
  }

  // The text is a line of channels and then the packed frames, which have the records as their last channel.
  std::string rows_from_start(const Visit& visit) const {
    const Frames& all = visit.trace.frames;
    const bool died_on_last_row = visit.ending == Recording::death && all.end.empty();
    Frames rows{.end = died_on_last_row ? visit.ending : all.end};
    for (std::size_t row = 0; row < all.rows() - (died_on_last_row ? 1 : 0); ++row) {
      if (all.records[row] < record_) continue;
      rows.figures.insert(rows.figures.end(), all.row(row).begin(), all.row(row).end());
      rows.figures.push_back(all.records[row]);
    }
    return joined(all.channels, " ") + '\n' + pack(rows);
  }

  const Playlist& movie_;
  u32 record_;
  const Link* link_;
  std::optional<Visit> visit_;  // the one that holds the record, once it has ended
  Recorder recorder_;
};

Frames frames_of(std::string_view answer) {
  Frames frames;
  Frames packed;
  const std::size_t line_end = answer.find('\n');
  if (line_end == std::string_view::npos || !unpack_frames(answer.substr(line_end + 1), packed))
    return frames;
  for (const std::string_view name : words_of(answer.substr(0, line_end))) frames.channels.emplace_back(name);
  frames.end = packed.end;
  const std::size_t width = frames.channels.size() + 1;
  for (std::size_t n = 0; n < packed.figures.size(); ++n) {
    if ((n + 1) % width == 0) {
      frames.records.push_back(static_cast<u32>(packed.figures[n]));
    } else {
      frames.figures.push_back(packed.figures[n]);
    }
  }
  return frames;
}

class MovieSource final : public Source {
 public:
  MovieSource(RealGame real, Playlist movie, u32 record, Seconds patience)
      : real_(std::move(real)),
        movie_(std::move(movie)),
        record_(record),
        patience_(patience),
        info_{.name = real_.emulator.name + " from power-on",
              .rom_sha1 = real_.rom.sha1,
              .provenance = Provenance::recording,
              .game = &game_named(real_.rom.game),
              .injects = false,
              .passes_opposing = real_.emulator.passes_opposing,
              .frame_cost = real_.emulator.frame_cost} {
    if (record > movie_.records.size()) {
      throw Error(fmt::format("the start is at record {}, but the movie has only {}", with_commas(record),
                              counted(movie_.records.size(), "record")));
    }
  }

  const SourceInfo& info() const override { return info_; }

 private:
  Frames run(const Case& setup, Detail /*detail*/) override {
    if (!worker_) worker_ = std::make_unique<Child>([&](const Link& parent) { work(parent); });
    worker_->link().send(
        pack(Case{.game = setup.game, .stage = {setup.stage.tile(), 0, 0, 1, 1}, .inputs = setup.inputs}));
    Frames frames = frames_of(await_frames());
    check_start(setup, frames);
    return frames;
  }

  void work(const Link& parent) const {
    silence_output();
    try {
      MovieServer(real_, movie_, record_, parent).serve(*info_.game);
    } catch (const std::exception& error) {
      parent.send(static_cast<char>(Answer::failure) + std::string(error.what()));
    }
  }

  std::string await_frames() {
    for (;;) {
      const std::string answer = worker_->link().receive(patience_).value_or("");
      const auto kind = answer.empty() ? Answer::failure : static_cast<Answer>(answer.front());
      if (kind == Answer::frames) return answer.substr(1);
      if (kind == Answer::busy) continue;
      const std::unique_ptr<Child> failed = std::move(worker_);
      throw Trouble(
          fmt::format("{}: {}", real_.emulator.name, answer.empty() ? failed->finish() : answer.substr(1)));
    }
  }

  void check_start(const Case& setup, const Frames& frames) const {
    const auto refuse = [&](const std::string& why) {
      throw Error(
          fmt::format("the movie does not lead to the start: at record {} on {}, {}. Give the movie, the "
                      "core and any --from that "
                      "the trace was recorded with",
                      with_commas(record_), real_.emulator.name, why));
    };
    if (frames.rows() == 0) refuse("the player has no control");
    const Playback start(setup);
    for (const std::string& name : frames.channels) {
      const double figure = frames.figure(0, name);
      if (setup.game->field(name)->settable && figure != start.get(name))
        refuse(fmt::format("{} is {} and not {}", name, figure, start.get(name)));
    }
  }

  RealGame real_;
  Playlist movie_;
  u32 record_;
  Seconds patience_;
  SourceInfo info_;
  std::unique_ptr<Child> worker_;
};

}  // namespace

std::unique_ptr<Source> open_movie_source(RealGame real, Playlist movie, u32 record, Seconds patience) {
  return std::make_unique<MovieSource>(std::move(real), std::move(movie), record, patience);
}

}  // namespace hbx
