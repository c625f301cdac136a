// FCEUX's movies: `key value` lines, then a record a frame, as text or as bytes.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "model/error.hpp"
#include "traces/format/whole_file.hpp"
#include "traces/movies/formats.hpp"
#include "traces/support/text.hpp"

namespace hbx {
namespace {

enum Fm2Command : int { soft_reset = 1, hard_reset = 2 };
enum Fm2Device : int { no_device, gamepad, zapper };
using Ports = std::vector<Fm2Device>;
// This is the size of each device's part of a binary record.
constexpr std::array<std::size_t, 3> device_bytes{0, 1, 12};

constexpr std::string_view fm2_letters = "UDLRAB";
constexpr std::string_view mnemonics = "RLDUTSBA";
// A pad's places run from the left of a text record, and from bit 7 of a binary one.
constexpr std::array<std::string_view, 8> places{"R", "L", "D", "U", "Start", "Select", "B", "A"};
constexpr std::string_view base64_digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

std::string hex_of_checksum(std::string_view text) {
  if (text.starts_with("0x")) return lower_case(text.substr(2));
  if (!text.starts_with("base64:")) return "";
  std::string hex;
  std::size_t bits = 0;
  int count = 0;
  for (const char letter : text.substr(7, 22)) {
    bits = bits << 6 | (base64_digits.find(letter) & 63);
    count += 6;
    if (count < 8) continue;
    count -= 8;
    hex += fmt::format("{:02x}", bits >> count & 0xFF);
  }
  return hex;
}

int commands_of(const Controls& controls) {
  return (controls.reset ? soft_reset : 0) | (controls.power ? hard_reset : 0);
}

bool holds_place(const Controls& controls, std::size_t port, std::size_t place) {
  return port < controls.pads.size() && controls.pads.at(port).any(button_of(places.at(place)).bits);
}

std::string text_record(const Controls& controls, const Ports& ports) {
  std::string record = fmt::format("|{}|", commands_of(controls));
  for (std::size_t port = 0; port < ports.size(); ++port) {
    for (std::size_t place = 0; ports[port] == gamepad && place < places.size(); ++place)
      record += holds_place(controls, port, place) ? mnemonics[place] : '.';
    record += ports[port] == zapper ? "000 000 0 0 0|" : "|";
  }
  return record + '|';
}

std::string binary_record(const Controls& controls, const Ports& ports) {
  std::string record(1, static_cast<char>(commands_of(controls)));
  for (std::size_t port = 0; port < ports.size(); ++port) {
    int bits = 0;
    for (std::size_t place = 0; ports[port] == gamepad && place < places.size(); ++place)
      bits = bits << 1 | (holds_place(controls, port, place) ? 1 : 0);
    record.append(device_bytes.at(static_cast<std::size_t>(ports[port])), static_cast<char>(bits));
  }
  return record;
}

class Fm2 {
 public:
  Fm2(std::string_view text, Movie& movie) : text_(text), lines_(movie.name, text), movie_(movie) {}

  void read() {
    movie_.format = Movie::Format::fm2;
    movie_.emulator = "FCEUX";
    movie_.console = consoles::nes;
    while (wants_record()) {
      if (binary_ && lines_.rest().starts_with('|')) return read_binary(lines_.rest().substr(1));
      const auto line = lines_.next();
      if (!line) return check_length();
      const std::string_view text = trimmed(*line);
      if (text.starts_with('|')) {
        read_record(text);
        records_end_ = text.data() + text.size();
      } else if (!text.empty()) {
        read_key(text);
      }
    }
    if (length_ && trimmed(lines_.rest().substr(0, 8)).starts_with('|'))
      movie_.remarks.push_back(
          fmt::format("the records past its stated length of {} are not read", *length_));
  }

  // Reads up to the last record that is kept. What TAS Editor keeps after the records is dropped with the
  // rest.
  std::string continued(const Continuation& continuation) {
    last_record_ = continuation.after;
    read();
    if (ports().front() != gamepad)
      throw Error(movie_.name + " has no pad in port 1, which the new inputs need");
    const std::string_view newline = newline_of(text_);
    std::string text(text_.data(), records_end_);
    if (length_) {
      text.replace(static_cast<std::size_t>(length_text_.data() - text_.data()), length_text_.size(),
                   std::to_string(continuation.after + continuation.inputs.size()));
    }
    if (!binary_) text += newline;
    for (const Controls& one : controls_of(continuation.inputs))
      text += binary_ ? binary_record(one, ports()) : text_record(one, ports()).append(newline);
    return text;
  }

 private:
  bool wants_record() const { return movie_.records < std::min(length_.value_or(SIZE_MAX), last_record_); }
  const Ports& ports() const { return fourscore_ ? four_pads_ : devices_; }
  Fm2Device device(std::size_t port) const { return ports().at(port); }

  int number(std::string_view text, int highest) const {
    const auto value = parse_integer(trimmed(text));
    if (!value || *value < 0 || *value > highest)
      lines_.fail(fmt::format("{} is not a number from 0 to {}", in_quotes(text), highest));
    return *value;
  }

  void read_key(std::string_view line) {
    const auto [key, value] = key_and_value(line);
    const bool set = value != "0" && lower_case(value) != "false";
    if (key == "comment" || key == "subtitle") return;
    if (movie_.records > 0) lines_.fail(in_quotes(line) + " is no record: a record begins with |");
    if (key == "version" && value != "3")
      lines_.fail("only version 3 of .fm2 is read, not " + in_quotes(value));
    if (key == "romfilename") movie_.rom_name = value;
    if (key == "romchecksum") movie_.rom_digest = hex_of_checksum(value);
    if (key == "savestate") movie_.start = Movie::Start::savestate;
    if (key == "saveram") movie_.start = std::max(movie_.start, Movie::Start::saved_game);
    if (key == "palflag") movie_.pal = set;
    if (key == "binary") binary_ = set;
    if (key == "fourscore") fourscore_ = set;
    if (key == "port0" || key == "port1")
      devices_.at(key == "port0" ? 0 : 1) = static_cast<Fm2Device>(number(value, zapper));
    if (key != "length" || value == "-1") return;
    length_ = static_cast<std::size_t>(number(value, 1 << 30));
    length_text_ = value;
  }

  void add_record(int commands) {
    movie_.add_record();
    if ((commands & soft_reset) != 0) movie_.hold("reset");
    if ((commands & hard_reset) != 0) movie_.hold("power");
    if ((commands & ~(soft_reset | hard_reset)) != 0) movie_.hold("disk or coin action");
  }

  void read_record(std::string_view line) {
    const auto fields = fields_of(line.substr(1));
    if (fields.size() < 3 || !fields.back().empty())
      lines_.fail("the record is cut short: it should read |commands|pad 1|pad 2|expansion|");
    add_record(number(fields[0], 255));
    for (std::size_t port = 0; port + 1 < fields.size(); ++port) {
      const std::string_view field = fields[port + 1];
      if (port >= ports().size() || device(port) == zapper) {
        if (field.find_first_not_of(". 0") != std::string_view::npos)
          movie_.hold(port < ports().size() ? "Zapper" : "expansion port");
      } else if (field.size() == places.size()) {
        for (std::size_t place = 0; place < places.size(); ++place) {
          if (is_held(field[place])) movie_.hold(port + 1, places.at(place));
        }
      } else if (!field.empty() || (port == 0 && device(port) == gamepad)) {
        lines_.fail(fmt::format("pad {} is {}, but a pad has 8 places", port + 1, in_quotes(field)));
      }
    }
  }

  void read_binary(std::string_view bytes) {
    const auto take = [&](std::size_t count) {
      if (bytes.size() < count) lines_.fail("the file is truncated: its last record is cut short");
      const std::string_view taken = bytes.substr(0, count);
      bytes.remove_prefix(count);
      return taken;
    };
    while (!bytes.empty() && wants_record()) {
      add_record(static_cast<unsigned char>(take(1)[0]));
      for (std::size_t port = 0; port < ports().size(); ++port) {
        const std::string_view state = take(device_bytes.at(static_cast<std::size_t>(device(port))));
        if (device(port) == zapper && state.find_first_not_of('\0') != std::string_view::npos)
          movie_.hold("Zapper");
        for (std::size_t place = 0; device(port) == gamepad && place < places.size(); ++place) {
          if ((state[0] & 0x80 >> place) != 0) movie_.hold(port + 1, places.at(place));
        }
      }
    }
    records_end_ = bytes.data();
    check_length();
  }

  void check_length() const {
    if (length_ && wants_record())
      lines_.fail(fmt::format("the file is truncated: it has {} of {} records", movie_.records, *length_));
  }

  std::string_view text_;
  TextLines lines_;
  Movie& movie_;
  Ports devices_{gamepad, gamepad};
  Ports four_pads_{gamepad, gamepad, gamepad, gamepad};
  bool fourscore_ = false;
  bool binary_ = false;
  std::optional<std::size_t> length_;
  std::string_view length_text_;
  std::size_t last_record_ = SIZE_MAX;
  const char* records_end_ = nullptr;
};

}  // namespace

void read_fm2(std::string_view text, Movie& movie) {
  movie.bytes = text;
  Fm2(text, movie).read();
}

std::string fm2_bytes(std::span<const Controls> controls, const MovieLabel& label) {
  require_buttons(first_pad_of(controls), fm2_letters, "an .fm2 movie");
  const bool two_pads =
      std::ranges::any_of(controls, [](const Controls& one) { return one.pads[1].bits != 0; });
  const Ports ports{gamepad, two_pads ? gamepad : no_device};
  std::string text = fmt::format(
      "version 3\nemuVersion 22020\nrerecordCount 0\npalFlag 0\nromFilename {}\nromChecksum 0x{:0>32}\n"
      "guid 00000000-0000-0000-0000-000000000000\nfourscore 0\nport0 1\nport1 {:d}\nport2 0\n",
      label.rom_name, label.rom_md5, two_pads);
  for (const Controls& one : controls) text += text_record(one, ports) + '\n';
  return text;
}

std::string continued_fm2(const Movie& movie, const Continuation& continuation) {
  require_buttons(continuation.inputs, fm2_letters, "an .fm2 movie");
  Movie kept{movie.name};
  return Fm2(movie.bytes, kept).continued(continuation);
}

}  // namespace hbx
