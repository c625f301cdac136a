#include "traces/sources/movie_source.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "model/playback.hpp"
#include "model/registry.hpp"
#include "traces/format/packing.hpp"
#include "traces/format/reader.hpp"
#include "traces/format/writer.hpp"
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

  void play(std::vector<Pad> inputs) {
    constexpr int longest_lag = 1200;
    const std::size_t frames = inputs.size();
    inputs.emplace_back();  // A probe may be sure of a frame only once it has seen the next.
    u32 record = record_;
    for (auto pad = inputs.begin(); pad != inputs.end() && !visit_; ++pad) {
      ++record;
      for (int lag = 0; !recorder_.step({{*pad}}, record) && lag < longest_lag; ++lag)
        record += movie_.by_pad_reads ? 0 : 1;
    }
    recorder_.finish("the script ends");
    send(Answer::frames, visit_ ? rows_from_start(*visit_, frames) : "");
  }

  // Gives a trace of the visit from the movie's record on. It has no level, and so no events that patch one.
  std::string rows_from_start(const Visit& visit, std::size_t most_frames) const {
    const Case& whole = visit.trace.setup;
    Trace trace{{whole.game, whole.player, {whole.stage.tile(), 0, 0, 1, 1}}, visit.trace.frames};
    Frames& frames = trace.frames;
    const auto first = std::ranges::find(frames.records, record_) - frames.records.begin();
    frames.records.erase(frames.records.begin(), frames.records.begin() + first);
    frames.figures.erase(frames.figures.begin(),
                         frames.figures.begin() + first * std::ssize(frames.channels));
    if (visit.ending == Recording::death && frames.end.empty() && frames.rows() > 1)
      frames.keep_rows(frames.rows() - 1);
    frames.keep_rows(most_frames + 1);
    frames.end.clear();
    trace.setup.take_script(whole, static_cast<std::size_t>(first), frames.rows() - 1);
    std::erase_if(trace.setup.events, [](const Event& event) { return event.patch != 0; });
    return trace_text(trace);
  }

  const Playlist& movie_;
  u32 record_;
  const Link* link_;
  std::optional<Visit> visit_;  // the one that holds the record, once it has ended
  Recorder recorder_;
};

class ForkingSource final : public MovieSource {
 public:
  ForkingSource(RealGame real, Playlist movie, u32 record, Seconds patience)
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
              .plays_events = true,
              .frame_cost = real_.emulator.frame_cost} {
    if (record > movie_.records.size()) {
      throw Error(fmt::format("the start is at record {}, but the movie has only {}", with_commas(record),
                              counted(movie_.records.size(), "record")));
    }
  }

  const SourceInfo& info() const override { return info_; }
  const std::vector<Event>& events() const override { return events_; }

 private:
  Frames run(const Case& setup, Detail /*detail*/) override {
    if (!worker_) worker_ = std::make_unique<Child>([&](const Link& parent) { work(parent); });
    worker_->link().send(
        pack(Case{.game = setup.game, .stage = {setup.stage.tile(), 0, 0, 1, 1}, .inputs = setup.inputs}));
    const std::string text = await_frames();
    Trace trace = text.empty() ? Trace{} : parse_trace(text);
    check_start(setup, trace.frames);
    events_ = std::move(trace.setup.events);
    return std::move(trace.frames);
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
  std::vector<Event> events_;
};

}  // namespace

std::unique_ptr<Source> open_movie_source(RealGame real, Playlist movie, u32 record, Seconds patience) {
  return std::make_unique<ForkingSource>(std::move(real), std::move(movie), record, patience);
}

}  // namespace hbx
