# Speaks hbx's engine protocol, which ../engines.md describes, for an engine in Godot 3.
#
#   hbx score testcart --subject 'exec:godot3-server -s adapter.gd'
#
# Put your own player behind `start` and `step`. This one only walks, and stops at walls.
extends SceneTree

var tile: int = 16
var origin := Vector2()
var rows: Array = []
var x: float = 0.0
var y: float = 0.0


# Everything outside the stage is empty.
func solid(at_x: float, at_y: float) -> bool:
	var column := int(floor((at_x - origin.x) / tile))
	var row := int(floor((at_y - origin.y) / tile))
	return row >= 0 and row < rows.size() and column >= 0 and rows[row].substr(column, 1) == "#"


func start(at_x: float, at_y: float) -> void:
	x = at_x
	y = at_y


func step(buttons: String) -> void:
	var vx := int("R" in buttons) - int("L" in buttons)
	if not solid(x + vx, y):
		x += vx


# Godot 3 cannot read a pipe, so sed does. It takes one whole case, since hbx sends no more until it is answered.
func read_case() -> PoolStringArray:
	var output: Array = []
	OS.execute("sed", ["/^end/q"], true, output)
	return output[0].split("\n", false)


func play(lines: PoolStringArray) -> void:
	var answer := PoolStringArray()
	rows.clear()
	for line in lines:
		var words: PoolStringArray = line.split(" ")
		match words[0]:
			"tile":
				tile = int(words[1])
			"origin":
				origin = Vector2(int(words[1]), int(words[2]))
			"row":
				rows.append(words[1])
			"start":
				start(float(words[1]), float(words[2]))
			"input":
				step(words[1])
		if words[0] == "start" or words[0] == "input":
			answer.append("%.12f %.12f" % [x, y])
	print(answer.join("\n"), "\nend")


func _init() -> void:
	print("hbx-engine 1\ncolumns x y\nready")
	var lines := read_case()
	while not lines.empty():
		play(lines)
		lines = read_case()
	quit()
