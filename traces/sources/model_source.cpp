#include "traces/sources/model_source.hpp"

namespace hbx {

ModelSource::ModelSource(const Game& game)
    : info_{.name = "model " + game.id,
            .provenance = Provenance::model,
            .game = &game,
            .notes_rules = true,
            .plays_events = true,
            .resumes = true} {}

Case ModelSource::paused() const { return playback_ ? playback_->here() : Source::paused(); }

Frames ModelSource::run(const Case& setup, Detail detail) {
  const Game& game = *info_.game;
  if (setup.game != &game) return run(setup.for_game(game), detail);
  Playback& playback = playback_.emplace(setup);
  std::vector<const Field*> fields;
  for (const Field& field : game.fields) {
    if (detail == Detail::whole_state || field.shown != Field::Shown::hidden) fields.push_back(&field);
  }
  Frames frames{.channels = channels_of(game, detail), .model = &game};
  frames.figures.resize((setup.inputs.size() + 1) * fields.size());
  frames.fired.resize(setup.inputs.size() + 1);
  double* figure = frames.figures.data();
  auto event = setup.events.begin();
  for (std::size_t row = 0;; ++row) {
    for (const Field* field : fields) *figure++ = playback.get(*field);
    if (row == setup.inputs.size()) break;
    frames.fired[row + 1] = playback.step(setup.inputs[row]);
    for (; event != setup.events.end() && event->frame == row + 1; ++event) playback.apply({event, 1});
    if (!playback.end().empty()) {
      frames.figures.resize((row + 1) * fields.size());
      frames.fired.resize(row + 2);
      frames.end = playback.end();
      break;
    }
  }
  return frames;
}

}  // namespace hbx
