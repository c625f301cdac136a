// The table that names a model's state. It gives the columns of a trace, a start in any state, the state
// shown in a report and the keys of a rig's RAM map.
#pragma once

#include <array>
#include <cstddef>
#include <cstring>
#include <limits>
#include <new>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "model/fixed.hpp"

namespace hbx {

// This has room for the state struct of any model. A snapshot is a copy.
struct AnyState {
  alignas(8) std::array<std::byte, 256> bytes{};

  template <class State>
  State& as() {
    return *std::launder(reinterpret_cast<State*>(bytes.data()));
  }
  template <class State>
  const State& as() const {
    return *std::launder(reinterpret_cast<const State*>(bytes.data()));
  }
};

// A field's value outside the model is a "figure": a double in the units of the trace, which holds it
// exactly.
struct Field {
  enum class Storage : u8 { i8, u8, i16, u16, i32, u32, f32, f64, derived };
  enum class Shown : u8 {
    always,        // a column of every trace
    with_terrain,  // a column where the stage has more than plain tiles
    with_objects,  // a column where the stage has objects
    hidden,        // a column only in traces of the whole state
  };

  enum class Role : u8 {
    other,
    along_x,  // It is a place in the level, in px, and moves if the level is moved.
    along_y,
    clock,  // It runs on whatever the player does, so a new value of it is no new state to a search.
  };

  std::string name;
  std::string meaning;
  Shown shown = Shown::hidden;
  Role role = Role::other;
  Storage storage = Storage::derived;
  std::size_t offset = 0;
  double step = 1;  // the figure of a raw 1
  double lowest = 0;
  double highest = 0;
  bool settable = true;
  double (*derive)(const AnyState&) = nullptr;

  // Declares that a plain integer counts steps of 1 / 2^bits.
  Field& fraction_bits(int bits);
  // Limits the figures that a start or an event may give to fewer than the type holds.
  Field& range(double low, double high);
  Field& shown_when(Shown when);
  Field& in_role(Role its_role);
  // Marks a result that the model takes from the stage, or works out anew and never carries from one frame
  // to the next. A start does not set it.
  Field& output_only();

  bool floating() const { return storage == Storage::f32 || storage == Storage::f64; }

  double get(const AnyState& state) const {
    switch (storage) {
      case Storage::i8: return load<i8>(state);
      case Storage::u8: return load<u8>(state);
      case Storage::i16: return load<i16>(state);
      case Storage::u16: return load<u16>(state);
      case Storage::i32: return load<i32>(state);
      case Storage::u32: return load<u32>(state);
      case Storage::f32: return load<float>(state);
      case Storage::f64: return load<double>(state);
      case Storage::derived: break;
    }
    return derive(state);
  }
  // Rounds to the nearest step. Throws Error if the figure is out of range.
  void set(AnyState& state, double figure) const;

 private:
  template <class Raw>
  double load(const AnyState& state) const {
    Raw raw;
    std::memcpy(&raw, state.bytes.data() + offset, sizeof raw);
    return raw * step;
  }
};

// Builds a model's fields from the members of `table.state`, in the order of the trace's columns:
//   table.column("x", table.state.x, "left edge, px");
template <class State>
class FieldTable {
 public:
  State state{};
  std::vector<Field> fields;

  template <class Member>
  Field& hidden(std::string_view name, const Member& member, std::string_view meaning) {
    Field& field = add(name, meaning);
    field.offset = static_cast<std::size_t>(reinterpret_cast<const char*>(&member) -
                                            reinterpret_cast<const char*>(&state));
    describe(field, member);
    return field;
  }

  template <class Member>
  Field& column(std::string_view name, const Member& member, std::string_view meaning) {
    return hidden(name, member, meaning).shown_when(Field::Shown::always);
  }

  // Adds a column that is a function of the state, given as a lambda without captures.
  template <class Function>
  Field& derived(std::string_view name, Function /*function*/, std::string_view meaning) {
    Field& field = add(name, meaning);
    field.derive = [](const AnyState& any) { return static_cast<double>(Function{}(any.as<State>())); };
    return field.shown_when(Field::Shown::always).output_only();
  }

 private:
  Field& add(std::string_view name, std::string_view meaning) {
    Field& field = fields.emplace_back();
    field.name = name;
    field.meaning = meaning;
    if (name == "x" || name == "y") field.role = name == "x" ? Field::Role::along_x : Field::Role::along_y;
    return field;
  }

  template <int Bits, class Raw>
  static void describe(Field& field, const Fixed<Bits, Raw>& member) {
    describe(field, member.raw);
    field.fraction_bits(Bits);
  }

  template <class Raw>
  static void describe(Field& field, const Raw& /*member*/) {
    if constexpr (std::is_enum_v<Raw>) {
      describe(field, std::underlying_type_t<Raw>{});
    } else {
      field.storage = storage_of<Raw>();
      field.range(std::numeric_limits<Raw>::lowest(), std::numeric_limits<Raw>::max());
    }
  }

  template <class Raw>
  static constexpr Field::Storage storage_of() {
    using Storage = Field::Storage;
    static_assert(std::is_floating_point_v<Raw> || (std::is_integral_v<Raw> && sizeof(Raw) <= 4));
    if (std::is_floating_point_v<Raw>) return sizeof(Raw) == 4 ? Storage::f32 : Storage::f64;
    if (sizeof(Raw) == 1) return std::is_signed_v<Raw> ? Storage::i8 : Storage::u8;
    if (sizeof(Raw) == 2) return std::is_signed_v<Raw> ? Storage::i16 : Storage::u16;
    return std::is_signed_v<Raw> ? Storage::i32 : Storage::u32;
  }
};

// These spell a figure as a trace does: as an exact decimal, or for a floating-point field as the shortest
// that reads back.
void append_figure(std::string& text, double figure, const Field* field = nullptr);
std::string figure_text(double figure, const Field* field = nullptr);

}  // namespace hbx
