// One side of a drawing, as drawing.cpp writes it. A row is a frame, counted from the drawing's base.

class Run {
  constructor(data, side) {
    this.side = side;  // "expected" or "actual"
    this.source = data.source;
    this.rows = data.rows;
    this.end = data.end;
    this.inputs = data.inputs;
    this.records = data.records;
    this.events = new Map();  // by row, each as the trace spells it
    for (const [row, text] of data.events) this.events.set(row, [...this.events.get(row) ?? [], text]);
    this.fastest = data.fastest;
    this.model = data.model;
    this.channels = new Map(data.channels.map((channel) => {
      const texts = channel.figures.split(",");
      return [channel.name, {...channel, texts, values: texts.map((text) => text === "" ? NaN : Number(text))}];
    }));
  }

  /** @returns {number[]} by row, with NaN where nothing was recorded */
  values(name) { return this.channels.get(name)?.values ?? []; }

  /** @returns {string} */
  text(name, row) { return this.channels.get(name)?.texts[row] ?? ""; }

  /** @returns {?{x: number, y: number}} */
  position(row) {
    const [x, y] = [this.values("x")[row], this.values("y")[row]];
    return Math.abs(x) < 1e9 && Math.abs(y) < 1e9 ? {x, y} : null;
  }

  /** The last row up to this one that gives a position, or -1. */
  placedRow(row) {
    row = Math.min(row, this.rows - 1);
    while (row >= 0 && !this.position(row)) --row;
    return row;
  }

  pose(row) { return this.model.poses[this.model.posed[row]]; }

  /** @returns {{name: string, meaning: string}[]|undefined} undefined where the model does not follow the run */
  rules(row) { return this.model.fired[row]?.map((id) => this.model.rules[id]).filter(Boolean); }

  /** @returns {Map<string, string>} the cells that have changed by this row, by "column row" */
  cells(row) {
    const changes = this.model.changes.filter(([frame]) => frame <= row);
    return new Map(changes.map(([, column, line, symbol]) => [`${column} ${line}`, symbol]));
  }
}

const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
const byId = (id) => document.getElementById(id);
const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);

/** Strings become text nodes: nothing from a trace is ever parsed as markup. */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** A cleared context, in CSS pixels and as sharp as the screen. */
function surface(canvas) {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight];
  canvas.width = Math.round(width * devicePixelRatio);
  canvas.height = Math.round(height * devicePixelRatio);
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.lineJoin = "round";
  return {pen, width, height};
}

/** A run's line through points [x, y, leap]. The actual one is dashed, so that both show where they agree. */
function strokeRun(pen, run, points, width) {
  pen.beginPath();
  for (const [x, y, leap] of points) pen[leap ? "moveTo" : "lineTo"](x, y);
  pen.strokeStyle = colour(run.side);
  pen.lineWidth = width;
  pen.setLineDash(run.side === "actual" ? [2 * width, 2 * width] : []);
  pen.stroke();
  pen.setLineDash([]);
}

