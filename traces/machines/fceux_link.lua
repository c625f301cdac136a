-- FCEUX's half of `fceux:FILE`. Between frames it holds the machine still and serves hbx's requests.
--
-- hbx puts a table `setup` in front of this script:
--   buttons     each button's bit in a pad, by FCEUX's name for it
--   size_bytes  how many bytes the size of a request takes
-- A request comes on standard input: its size, then commands of a letter and two numbers each. FCEUX has
-- Lua 5.1, which has neither bitwise operators nor string.unpack.

local replies = assert(io.open("replies", "wb"))
local snapshot = savestate.object()
local header_size = 16

-- This reads a little-endian number of four bytes.
local function number_at(bytes, at)
  local first, second, third, fourth = bytes:byte(at, at + 3)
  return first + 256 * (second + 256 * (third + 256 * fourth))
end

local function hold(port, pad)
  local held = {}
  for name, button in pairs(setup.buttons) do held[name] = pad % (2 * button) >= button end
  joypad.set(port, held)
end

-- Each command gets its two numbers, and the request with the place of any bytes that follow them.
local commands = {}

function commands.r(address, count) -- read
  replies:write(memory.readbyterange(address, count))
end

function commands.w(address, count, request, at) -- write
  for n = 0, count - 1 do memory.writebyte(address + n, request:byte(at + n)) end
  return count
end

function commands.p(offset, count, request, at) -- patch the ROM
  for n = 0, count - 1 do rom.writebyte(header_size + offset + n, request:byte(at + n)) end
  return count
end

function commands.s() -- save
  savestate.save(snapshot)
end

function commands.l() -- load
  savestate.load(snapshot)
end

function commands.c(power, reset) -- press the console's buttons
  if power ~= 0 then emu.poweron() end
  if reset ~= 0 then emu.softreset() end
end

function commands.f(first_pad, second_pad) -- run a frame
  hold(1, first_pad)
  hold(2, second_pad)
  emu.frameadvance()
end

local function receive(size)
  return io.stdin:read(size) or os.exit(0)
end

local function serve()
  while true do
    replies:write(".")
    replies:flush()
    local request, at = receive(number_at(receive(setup.size_bytes), 1)), 1
    while at <= #request do
      local command, rest = commands[request:sub(at, at)], at + 9
      at = rest + (command(number_at(request, at + 1), number_at(request, at + 5), request, rest) or 0)
    end
  end
end

-- A script is first run while FCEUX is starting, and is resumed just before the first frame.
emu.speedmode("maximum")
emu.frameadvance()
serve()
