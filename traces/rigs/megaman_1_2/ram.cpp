#include "traces/rigs/megaman_1_2/ram.hpp"

#include <algorithm>
#include <utility>

namespace hbx::megaman_1_2 {
namespace {

RamField camera_lead_field(const Addresses& at) {
  const auto centred = [&at](Memory& memory) {
    return room_in(memory, at).centred_camera(object_x(memory, at));
  };
  const RamField camera = ram::signed_bytes("camera", {at.camera_screen, at.camera_pixel});
  return {"camera_lead", [=, &at](Memory& memory) { return camera_x(memory, at) - centred(memory); },
          [=, &at](Machine& machine, std::int64_t lead) {
            const Room room = room_in(machine, at);
            camera.write(machine, std::clamp<std::int64_t>(centred(machine) + lead, room.left,
                                                           room.furthest_camera(object_x(machine, at))));
          }};
}

RamField screens_out_field(const Addresses& at) {
  return {"screens_out",
          [&at](Memory& memory) { return room_in(memory, at).screens_out(object_x(memory, at)); },
          [](Machine&, std::int64_t) {}};
}

}  // namespace

RamField buttons_field(std::string name, u32 address) {
  return {std::move(name), [=](Memory& memory) { return buttons_of(memory.read(address)).bits; },
          [=](Machine& machine, std::int64_t bits) {
            machine.write(address, buttons_byte(static_cast<int>(bits)));
          }};
}

RamField coded_field(std::string name, u32 address, std::vector<u8> codes) {
  auto read = [address, codes](Memory& memory) -> std::int64_t {
    return std::ranges::find(codes, memory.read(address)) - codes.begin();
  };
  auto write = [address, codes = std::move(codes)](Machine& machine, std::int64_t place) {
    machine.write(address, codes.at(static_cast<std::size_t>(place)));
  };
  return {std::move(name), std::move(read), std::move(write)};
}

RamField followed_by(RamField field, std::function<void(Machine&, std::int64_t)> more) {
  field.write = [first = field.write, more = std::move(more)](Machine& machine, std::int64_t value) {
    first(machine, value);
    more(machine, value);
  };
  return field;
}

RamField kept_field(std::string name, int& value) {
  return {std::move(name), [&value](Memory&) { return value; },
          [&value](Machine&, std::int64_t figure) { value = static_cast<int>(figure); }};
}

RamField event_field(std::string name) {
  return {std::move(name), [](Memory&) { return 0; }, [](Machine&, std::int64_t) {}};
}

RamMap shared_fields(const Addresses& at, Unmapped& unmapped) {
  return {
      ram::bits("facing_right", at.flags, rightward_flag),
      ram::bytes("invincible", {at.invincible}),
      camera_lead_field(at),
      screens_out_field(at),
      kept_field("touch", unmapped.touch),
      kept_field("lift_y", unmapped.lift_y),
      event_field("hit"),
      event_field("refilled"),
  };
}

}  // namespace hbx::megaman_1_2
