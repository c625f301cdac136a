// What a game's model must provide, and what it is given.
#pragma once

#include <memory>
#include <string_view>

#include "model/field.hpp"
#include "model/pad.hpp"
#include "model/rules.hpp"
#include "model/stage.hpp"

// This inlines every call that a function makes. With ASan's checks, that would take minutes to compile.
#ifdef __SANITIZE_ADDRESS__
#define HBX_IN_ONE_PIECE
#else
#define HBX_IN_ONE_PIECE [[gnu::flatten]]
#endif

namespace hbx {

// A tick is one logic frame: what goes into a step, and what comes out beside the new state.
struct Tick {
  Pad pad;
  int player = 0;  // an index into Game::players
  Stage& stage;    // the run's own copy: cells that the game changes are changed here
  RuleSet fired{};
  std::string_view end{};  // set it to a literal, such as "spike", if the game ends the run on this frame

  template <class Enum>
  void note(Enum rule) {
    fired.add(static_cast<int>(rule));
  }
};

class Model {
 public:
  virtual ~Model() = default;
  // The state is in this many bytes at the front of an AnyState.
  virtual std::size_t state_size() const = 0;
  virtual void rest(AnyState& state, int player, const Stage& stage) const = 0;
  virtual void step(AnyState& state, Tick& tick) const = 0;
  virtual std::size_t pose(const AnyState& state, int player) const = 0;
};

// Makes a Model of a class with these members:
//   using State = ...;                                     small and trivially copyable
//   State rest(int player, const Stage&) const;            the start that a case's figures are laid over
//   void step(State&, Tick&) const;                        allocates nothing, and survives any state
//   std::size_t pose(const State&, int player) const;      an index into Game::poses
template <class Physics>
std::shared_ptr<const Model> make_model(const Physics& physics) {
  using State = typename Physics::State;
  static_assert(std::is_trivially_copyable_v<State> && sizeof(State) <= sizeof(AnyState));

  class Erased final : public Model {
   public:
    explicit Erased(const Physics& from) : physics_(from) {}
    std::size_t state_size() const override { return sizeof(State); }
    void rest(AnyState& state, int player, const Stage& stage) const override {
      new (state.bytes.data()) State(physics_.rest(player, stage));
    }
    HBX_IN_ONE_PIECE void step(AnyState& state, Tick& tick) const override {
      physics_.step(state.as<State>(), tick);
    }
    std::size_t pose(const AnyState& state, int player) const override {
      return physics_.pose(state.as<State>(), player);
    }

   private:
    Physics physics_;
  };
  return std::make_shared<const Erased>(physics);
}

}  // namespace hbx
