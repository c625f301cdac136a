// Plays a frame again from a state that is a little off in one field. If that changes more than the figure
// itself, the frame lies on a threshold of the model, which is where an off-by-one shows.
#pragma once

#include <cstdint>
#include <vector>

#include "model/playback.hpp"

namespace hbx {

// Gives the number of bytes that a field takes up in the state.
std::size_t storage_size(const Field& field);

class Perturber {
 public:
  // How the perturbed frame differed from the real one.
  struct Effect {
    RuleSet gained{};
    RuleSet lost{};
    std::uint64_t fields = 0;  // the fields that ended otherwise, each as its bit_of
  };

  explicit Perturber(const Game& game);

  std::uint64_t bit_of(const Field& field) const { return field_bits_.at(field.offset); }

  // Goes on from the frame that `playback` is about to play.
  void follow(const Playback& playback, int player);
  // Plays that frame, and keeps what is needed to play it again.
  RuleSet step(Playback& playback, Pad pad);

  const AnyState& before() const { return before_; }
  Effect perturb(const Field& field, double by);

 private:
  const Game& game_;
  bool changes_cells_;
  std::vector<std::uint64_t> field_bits_;  // by byte of the state
  const Playback* playback_ = nullptr;
  int player_ = 0;
  AnyState before_;
  Stage stage_;    // as it was before the frame
  Stage scratch_;  // which a perturbed frame may change
  Pad pad_;
  RuleSet fired_;
};

}  // namespace hbx
