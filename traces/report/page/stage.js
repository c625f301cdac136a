// Draws the stage, the paths and the players: all of them, or close up.

const LOOK_SIZE = 16;

function paintTile(pen, look, symbol, [x, y, width, height]) {
  pen.save();
  pen.fillStyle = look.colour;
  pen.globalAlpha = look.faint ? 0.35 : 1;
  if (!look.outline) {
    pen.fillRect(x, y, width, height);
  } else {
    pen.transform(width / LOOK_SIZE, 0, 0, height / LOOK_SIZE, x, y);
    pen.fill(look.path ??= new Path2D(look.outline));
  }
  if (look.lettered && width >= 8) {
    Object.assign(pen, {globalAlpha: 1, font: "600 10px monospace", textAlign: "center"});
    pen.fillStyle = look.faint ? look.colour : colour("page");
    pen.fillText(symbol, 8, 11.5);
  }
  pen.restore();
}

/** A canvas that looks at the point (x, y) of the stage, with `scale` pixels to one of the game's. */
class View {
  constructor(canvas, drawing, x, y, scale) {
    Object.assign(this, surface(canvas), {drawing, stage: drawing.stage, scale});
    this.left = x - this.width / 2 / scale;
    this.top = y - this.height / 2 / scale;
  }

  point(x, y) { return [(x - this.left) * this.scale, (y - this.top) * this.scale]; }

  /** On whole pixels of the screen, so that tiles meet without a seam. */
  box([x, y, width, height]) {
    const snap = (value) => Math.round(value * devicePixelRatio) / devicePixelRatio;
    const [left, top] = this.point(x, y).map(snap);
    const [right, bottom] = this.point(x + width, y + height).map(snap);
    return [left, top, right - left, bottom - top];
  }

  cellBox(column, row) {
    const {tile, area} = this.stage;
    return this.box([area[0] + column * tile, area[1] + row * tile, tile, tile]);
  }

  /** Where a run's path is on a row that has a position. */
  spot(run, row) {
    const {x, y} = run.position(row);
    return this.point(x + this.drawing.centre[0] + 0.5, y + this.drawing.centre[1] + 0.5);
  }

  outline(box, stroke, fillOpacity) {
    const {pen} = this;
    Object.assign(pen, {fillStyle: stroke, strokeStyle: stroke, lineWidth: 1.5, globalAlpha: fillOpacity});
    pen.fillRect(...box);
    pen.globalAlpha = 1;
    pen.strokeRect(...box);
  }

  disc([x, y], radius, fill, stroke = colour("page")) {
    const {pen} = this;
    Object.assign(pen, {fillStyle: fill, strokeStyle: stroke, lineWidth: 1.5});
    pen.beginPath();
    pen.arc(x, y, radius, 0, 2 * Math.PI);
    pen.fill();
    pen.stroke();
  }

  /** The cells are those of the first run that a model follows. Where the other's differ, they are outlined. */
  drawStage(runs, row) {
    const {pen, scale, stage: {tile, area, cells, characters, rows, secondRows, looks, secondLooks, objects, zones}} = this;
    const followed = runs.filter((run) => run.pose(row));
    const [changed, others] = (followed.length > 0 ? followed : [runs[0]]).map((run) => run.cells(row));
    const span = (start, length, origin, first, count) => [
      Math.max(first, Math.floor((start - origin) / tile)),
      Math.min(first + count, Math.ceil((start + length / scale - origin) / tile)),
    ];
    const [left, right] = span(this.left, this.width, area[0], cells[0], cells[2]);
    const [top, bottom] = span(this.top, this.height, area[1], cells[1], cells[3]);
    const grid = tile * scale >= 20;
    pen.fillStyle = colour("sky");
    pen.fillRect(...this.box(area));
    pen.strokeStyle = "#ffffff0a";
    const disputed = [];
    for (let line = top; line < bottom; ++line) {
      for (let column = left; column < right; ++column) {
        const nameIn = (layer) => layer[line - cells[1]]?.substr((column - cells[0]) * characters, characters);
        const [original, second] = [nameIn(rows), nameIn(secondRows)];
        const now = (changes) => (changes.size > 0 && changes.get(`${column} ${line}`)) || original;
        const symbol = now(changed);
        if (looks[symbol]) paintTile(pen, looks[symbol], symbol, this.cellBox(column, line));
        if (second !== original && secondLooks[second]) paintTile(pen, secondLooks[second], second, this.cellBox(column, line));
        if (grid) pen.strokeRect(...this.cellBox(column, line));
        if (others && now(others) !== symbol) disputed.push(this.cellBox(column, line));
      }
    }
    for (const zone of zones) this.outline(this.box(zone.box), `${colour("zone")}80`, 0.1);
    for (const box of disputed) this.outline(box, colour("actual"), 0.2);
    for (const object of objects) this.outline(this.box(object), colour("object"), 0.3);
  }

  drawPath(run, from, to, opacity, dots = false) {
    const spots = [];
    for (let row = Math.max(from, 0), previous = row; row <= Math.min(to, run.rows - 1); ++row) {
      if (!run.position(row)) continue;
      const reach = (row - previous) * run.fastest;
      const leap = ["x", "y"].some((axis) => Math.abs(run.values(axis)[row] - run.values(axis)[previous]) > reach);
      spots.push([...this.spot(run, row).map((value) => clamp(value, -2e4, 2e4)), leap]);
      previous = row;
    }
    this.pen.globalAlpha = opacity;
    strokeRun(this.pen, run, spots, 1.75);
    if (dots) for (const spot of spots) this.disc(spot, run.side === "actual" ? 1.25 : 2, colour(run.side), colour(run.side));
    this.pen.globalAlpha = 1;
  }

  drawEvents(run, from, to, radius) {
    const {pen} = this;
    pen.fillStyle = colour("event");
    pen.beginPath();
    for (const row of run.events.keys()) {
      if (row < from || row > to || !run.position(row)) continue;
      const [x, y] = this.spot(run, row);
      pen.moveTo(x, y);
      pen.arc(x, y, radius, 0, 2 * Math.PI);
    }
    pen.fill();
  }

  /** The pose's box and test points; or where no model follows the run, a dashed standing outline. */
  drawPlayer(run, row) {
    const [x, y] = Object.values(run.position(row)).map(Math.floor);
    const pose = run.pose(row);
    const tone = colour(run.side);
    const [dx, dy, width, height] = pose?.box ?? this.drawing.body;
    if (!pose) this.pen.setLineDash([3, 4]);
    if (!pose || pose.box) this.outline(this.box([x + dx, y + dy, width, height]), tone, pose ? 0.14 : 0);
    this.pen.setLineDash([]);
    const radius = clamp(this.scale * 1.3, 3, 4.5);
    for (const [right, down] of pose?.points ?? []) {
      const spot = this.point(x + right + 0.5, y + down + 0.5);
      if (run.side === "actual") this.disc(spot, radius + 1.5, "transparent", tone);
      else this.disc(spot, radius, tone);
    }
    const spot = this.spot(run, row);
    if (!pose) this.disc(spot, run.side === "actual" ? 3.5 : 5, tone);
    const within = [clamp(spot[0], 8, this.width - 8), clamp(spot[1], 8, this.height - 8)];
    if (within.some((value, axis) => value !== spot[axis])) this.drawArrow(within, spot, tone);
  }

  drawArrow([x, y], [farX, farY], tone) {
    const {pen} = this;
    pen.save();
    pen.translate(x, y);
    pen.rotate(Math.atan2(farY - y, farX - x));
    pen.fillStyle = tone;
    pen.fill(new Path2D("M6 0L-8 7V-7z"));
    pen.restore();
  }
}

function drawCloseUp(canvas, drawing, runs, row, zoom) {
  const placed = runs.map((run) => [run, run.placedRow(row)]).filter(([, at]) => at >= 0);
  const scale = zoom * canvas.clientHeight / clamp(drawing.body[3] * 3, 56, 112);
  const [one = {x: 0, y: 0}, other = one] = placed.map(([run, at]) => run.position(at));
  const near = Math.abs(one.x - other.x) * scale < canvas.clientWidth * 0.7 &&
               Math.abs(one.y - other.y) * scale < canvas.clientHeight * 0.6;
  const middle = (axis) => near ? (one[axis] + other[axis]) / 2 : one[axis];
  const view = new View(canvas, drawing, middle("x") + drawing.centre[0], middle("y") + drawing.centre[1], scale);
  view.drawStage(runs, row);
  for (const run of runs) view.drawPath(run, row, row + 30, 0.35, true);
  for (const run of runs) view.drawPath(run, row - 30, row, 0.9, true);
  view.drawEvents(runs[0], row - 30, row + 30, 3.5);
  for (const [run, at] of placed) view.drawPlayer(run, at);
  return view;
}

function drawOverview(canvas, drawing, runs, row, closeUp) {
  const [x, y, width, height] = drawing.stage.extent;
  const scale = Math.min(canvas.clientWidth / width, 250 / height, 4);
  canvas.style.height = `${Math.max(Math.ceil(height * scale), 60)}px`;
  const view = new View(canvas, drawing, x + width / 2, y + height / 2, scale);
  // A whole level takes too long to paint for every frame, so its picture is kept until its cells change.
  const cells = runs.map((run) => run.pose(row) ? run.model.changes.findLastIndex(([frame]) => frame <= row) : null);
  const key = JSON.stringify([canvas.width, canvas.height, cells]);
  if (drawing.backdrop?.key === key) {
    view.pen.drawImage(drawing.backdrop.picture, 0, 0, view.width, view.height);
  } else if (canvas.width > 0) {
    view.drawStage(runs, row);
    drawing.backdrop = {key, picture: element("canvas", {width: canvas.width, height: canvas.height})};
    drawing.backdrop.picture.getContext("2d").drawImage(canvas, 0, 0);
  }
  for (const run of runs) view.drawPath(run, row, Infinity, 0.55);
  for (const run of runs) view.drawPath(run, 0, row, 1);
  view.drawEvents(runs[0], 0, Infinity, 1.75);
  const seen = [closeUp.left, closeUp.top, closeUp.width / closeUp.scale, closeUp.height / closeUp.scale];
  view.outline(view.box(seen), "#ffffff40", 0.1);
  const first = drawing.first ? runs[0].placedRow(drawing.first.row) : -1;
  if (first >= 0) view.disc(view.spot(runs[0], first), 9, "transparent", colour("bad"));
  for (const run of runs) {
    const at = run.placedRow(row);
    if (at >= 0) view.disc(view.spot(run, at), run.side === "actual" ? 3.5 : 5, colour(run.side));
  }
  return view;
}

/** A sample and a name for each kind of thing on the stage. */
function legendOf(stage, hasEvents) {
  const looks = new Map(Object.entries(stage.looks).map(([symbol, look]) => [look.name, [symbol, look]]));
  for (const look of Object.values(stage.secondLooks)) looks.set(look.name, ["", {...look, outline: "", path: null}]);
  for (const {name} of stage.zones) looks.set(name, ["", {colour: colour("zone"), faint: true}]);
  if (hasEvents) looks.set("event", ["", {colour: colour("event"), outline: "M8 3a5 5 0 1 0 .1 0"}]);
  if (stage.objects.length > 0) looks.set("object", ["", {colour: colour("object")}]);
  const items = [...looks].map(([name, [symbol, look]]) => {
    const sample = element("canvas", {width: 32, height: 32});
    paintTile(sample.getContext("2d"), name.startsWith("solid") ? {colour: look.colour} : look, symbol, [0, 0, 32, 32]);
    return element("span", {}, sample, name);
  });
  return [element("span", {className: "box"}, "box"), element("span", {className: "point"}, "test point"), ...items];
}

