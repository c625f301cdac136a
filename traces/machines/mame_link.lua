-- MAME's half of `mame:FILE`. Between frames it holds the machine still and serves hbx's requests.
--
-- hbx puts a table `setup` in front of this script:
--   buttons      MAME's name for each input, by its bit in a pad
--   rom_regions  the cartridge's memory regions, in the order of the ROM file
--   frame_done   where the game writes a nonzero byte when its frame is done, or 0
-- A request comes on standard input: its size, then commands of a letter and two numbers each.

local machine = manager.machine
local cpu = machine.devices[":maincpu"]
local memory = cpu.spaces["program"]
local replies = assert(io.open("replies", "wb"))

local pad = 0
local registers = {}

local function input_fields()
  local fields = {}
  for _, port in pairs(machine.ioport.ports) do
    for _, field in pairs(port.fields) do
      local button = setup.buttons[machine.ioport:input_type_to_token(field.type, field.player)]
      if button then fields[button] = field end
    end
  end
  return fields
end
local fields = input_fields()

local function rom_regions()
  local regions = {}
  for _, tag in ipairs(setup.rom_regions) do regions[#regions + 1] = machine.memory.regions[tag] end
  return regions
end
local regions = rom_regions()

local function patch_byte(offset, value)
  for _, region in ipairs(regions) do
    if offset < region.size then return region:write_u8(offset, value) end
    offset = offset - region.size
  end
  error("the cartridge has no byte at that offset")
end

-- Each command gets its two numbers, and the request with the place of any bytes that follow them.
local commands = {}

function commands.r(address, count) -- read
  replies:write(memory:read_range(address, address + count - 1, 8))
end

function commands.w(address, count, request, at) -- write
  for n = 0, count - 1 do memory:write_u8(address + n, request:byte(at + n)) end
  return count
end

function commands.p(offset, count, request, at) -- patch the ROM
  for n = 0, count - 1 do patch_byte(offset + n, request:byte(at + n)) end
  return count
end

-- MAME's own states cannot be loaded from a callback, which goes on with the old time. So the snapshot is the
-- processor, less its clocks and the memory that it owns. hbx keeps the RAM.
function commands.s() -- save
  registers = {}
  for name, index in pairs(cpu.items) do
    if not (name:find(":") or name:find("localtime") or name:find("totalcycles")) then
      local item = emu.item(index)
      for n = 0, item.count - 1 do registers[#registers + 1] = { item, n, item:read(n) } end
    end
  end
end

function commands.l() -- load
  for _, register in ipairs(registers) do register[1]:write(register[2], register[3]) end
end

function commands.f(buttons) -- run a frame
  for button, field in pairs(fields) do
    if (buttons ~ pad) & button ~= 0 then field:set_value(buttons & button ~= 0 and 1 or 0) end
  end
  pad = buttons
  coroutine.yield()
end

local function receive(size)
  return io.stdin:read(size) or os.exit(0)
end

local function serve()
  while true do
    replies:write(".")
    replies:flush()
    local size = string.unpack("T", receive(string.packsize("T")))
    local request, at = receive(size), 1
    while at <= #request do
      local letter, first, second, rest = string.unpack("c1I4I4", request, at)
      at = rest + (commands[letter](first, second, request, rest) or 0)
    end
  end
end

local server = coroutine.create(serve)
local serving = false

local function pause()
  serving = true
  local alive, problem = coroutine.resume(server)
  if not alive then
    io.stderr:write(tostring(problem), "\n")
    os.exit(1)
  end
  serving = false
end

-- MAME samples its inputs once a picture, which is too late for a frame that begins at a write. So the Mega
-- Drive's pad is answered on the bus. Bit 6 of its port selects which buttons pull the data lines low.
local function tap_mega_drive_pad()
  local function lines(names)
    local low = 0
    for line, name in pairs(names) do
      if pad & setup.buttons["P1_" .. name] ~= 0 then low = low | 1 << line end
    end
    return low
  end
  local halves = {
    [0x00] = { [0] = "JOYSTICK_UP", "JOYSTICK_DOWN", [4] = "BUTTON1", [5] = "START" },
    [0x40] = { [0] = "JOYSTICK_UP", "JOYSTICK_DOWN", "JOYSTICK_LEFT", "JOYSTICK_RIGHT", "BUTTON2", "BUTTON3" },
  }
  local selected = 0x40
  fields = {}
  return memory:install_write_tap(0xA10002, 0xA10003, "hbx select", function(_, data) selected = data & 0x40 end),
    memory:install_read_tap(0xA10002, 0xA10003, "hbx pad", function(_, data) return data & ~lines(halves[selected]) end)
end

-- A tap runs before its write, so it makes the write itself. A game that stops marking its frames is paused now
-- and then all the same, for the rig to see what has become of it.
local function tap_frame_done(address)
  local shift = address % 2 == 0 and 8 or 0
  local unmarked = 0
  emu.register_frame_done(function()
    unmarked = unmarked + 1
    if unmarked % 30 == 0 then pause() end
  end)
  return memory:install_write_tap(address & ~1, address | 1, "hbx frame", function(_, data, mask)
    if serving or (data & mask) >> shift & 0xFF == 0 then return end
    unmarked = 0
    serving = true
    memory:write_u8(address, data >> shift & 0xFF)
    pause()
  end)
end

if setup.frame_done == 0 then
  emu.register_frame_done(pause)
else
  -- Global, because a tap ends when it is collected.
  frame_tap = tap_frame_done(setup.frame_done)
  select_tap, pad_tap = tap_mega_drive_pad()
end
