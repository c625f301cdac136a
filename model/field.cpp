#include "model/field.hpp"

#include <charconv>
#include <cmath>
#include <cstdint>

#include "model/error.hpp"

namespace hbx {
namespace {

template <class Raw>
void store(std::byte* place, double value) {
  const auto raw = static_cast<Raw>(value);
  std::memcpy(place, &raw, sizeof raw);
}

template <class Number, class... Format>
void append_number(std::string& text, Number number, Format... format) {
  char digits[400];  // the longest double without an exponent has 327
  text.append(digits, std::to_chars(digits, digits + sizeof digits, number, format...).ptr);
}

}  // namespace

Field& Field::fraction_bits(int bits) {
  step = std::ldexp(1.0, -bits);
  return range(lowest * step, highest * step);
}

Field& Field::range(double low, double high) {
  lowest = low;
  highest = high;
  return *this;
}

Field& Field::shown_when(Shown when) {
  shown = when;
  return *this;
}

Field& Field::in_role(Role its_role) {
  role = its_role;
  return *this;
}

Field& Field::output_only() {
  settable = false;
  return *this;
}

void Field::set(AnyState& state, double figure) const {
  const double raw = floating() ? figure : std::nearbyint(figure / step);
  if (!(raw * step >= lowest && raw * step <= highest)) {
    throw Error(name + " cannot start at " + figure_text(figure) + ": it runs from " +
                figure_text(lowest, this) + " to " + figure_text(highest, this));
  }
  std::byte* place = state.bytes.data() + offset;
  switch (storage) {
    case Storage::i8: return store<i8>(place, raw);
    case Storage::u8: return store<u8>(place, raw);
    case Storage::i16: return store<i16>(place, raw);
    case Storage::u16: return store<u16>(place, raw);
    case Storage::i32: return store<i32>(place, raw);
    case Storage::u32: return store<u32>(place, raw);
    case Storage::f32: return store<float>(place, raw);
    case Storage::f64: return store<double>(place, raw);
    case Storage::derived: return;
  }
}

void append_figure(std::string& text, double figure, const Field* field) {
  constexpr int bits = 24;  // more than any game's fraction
  constexpr std::uint64_t mask = (std::uint64_t{1} << bits) - 1;
  const double steps = std::abs(figure) * (mask + 1);
  const bool floating = field != nullptr && field->floating();
  if (figure == 0) {
    text += '0';
  } else if (floating && field->storage == Field::Storage::f32 &&
             std::abs(figure) <= std::numeric_limits<float>::max()) {
    append_number(text, static_cast<float>(figure), std::chars_format::fixed);
  } else if (floating || !(steps < 0x1p62) || steps != std::floor(steps)) {
    append_number(text, figure, std::chars_format::fixed);
  } else {
    const auto raw = static_cast<std::uint64_t>(steps);
    if (figure < 0) text += '-';
    append_number(text, raw >> bits);
    if ((raw & mask) != 0) text += '.';
    for (std::uint64_t rest = raw & mask; rest != 0; rest = (rest * 10) & mask) {
      text += static_cast<char>('0' + ((rest * 10) >> bits));
    }
  }
}

std::string figure_text(double figure, const Field* field) {
  std::string text;
  append_figure(text, figure, field);
  return text;
}

}  // namespace hbx
