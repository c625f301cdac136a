// Plots of channels against frames.

const PLOT_REACH = 90;  // frames either side of the present one

/** Position and speed, and the channel that differs first. A speed that no run has is shown as steps. */
function plotsOf(drawing, runs) {
  const has = (name) => runs.some((run) => run.values(name).some(Number.isFinite));
  const steps = (values) => values.map((value, row) => value - values[row - 1]);
  const names = [...new Set(["x", "y", "vx", "vy", drawing.first?.channel])];
  return names.flatMap((name) => {
    const down = name === "y" || name === "vy";
    if (has(name)) return [{name, down, series: runs.map((run) => run.values(name))}];
    if (!["vx", "vy"].includes(name) || !has(name[1])) return [];
    return [{name: `change of ${name[1]}`, down, series: runs.map((run) => steps(run.values(name[1])))}];
  });
}

/** Draws the frames around `row`, and returns the function from a pixel to its row. */
function drawPlot(canvas, plot, viewer) {
  const {pen, width, height} = surface(canvas);
  const {row, last, runs, drawing} = viewer;
  const from = clamp(row - PLOT_REACH, 0, Math.max(last - 2 * PLOT_REACH, 0));
  const to = Math.min(from + 2 * PLOT_REACH, last);
  const shown = plot.series.map((values) => values.slice(from, to + 1));
  const figures = shown.flat().filter(Number.isFinite);
  const [low, high] = figures.length > 0 ? [Math.min(...figures), Math.max(...figures)] : [0, 0];
  const [left, right, top, bottom] = [10, width - 10, 30, height - 22];
  const xOf = (at) => left + (at - from) / Math.max(to - from, 1) * (right - left);
  const yOf = (value) => {
    const part = high > low ? (value - low) / (high - low) : 0.5;
    return top + (plot.down ? part : 1 - part) * (bottom - top);
  };

  pen.fillStyle = colour("bad");
  for (const at of viewer.differing.get(plot.name) ?? []) {
    if (at >= from && at <= to) pen.fillRect(Math.floor(xOf(at)), bottom + 3, Math.ceil(xOf(1) - xOf(0)), 2);
  }
  pen.fillStyle = colour("line");
  if (low < 0 && high > 0) pen.fillRect(left, Math.round(yOf(0)), right - left, 1);
  pen.fillStyle = "#ffffff66";
  pen.fillRect(Math.round(xOf(row)), top - 4, 1, bottom - top + 8);
  runs.forEach((run, side) => {
    const points = shown[side].flatMap((value, n) => Number.isFinite(value) ? [[xOf(from + n), yOf(value)]] : []);
    strokeRun(pen, run, points, 1.5);
  });

  const label = (text, x, y, textAlign) => Object.assign(pen, {textAlign}).fillText(text, x, y);
  const short = (value) => String(Number(value.toPrecision(4)));
  Object.assign(pen, {fillStyle: colour("text"), font: `600 13px ${colour("mono")}`});
  label(plot.name, left, 19, "left");
  Object.assign(pen, {fillStyle: colour("faint"), font: "11px system-ui, sans-serif"});
  label(`${short(low)} to ${short(high)}${plot.down ? " ↓" : ""}`, right, 19, "right");
  label(`frame ${drawing.base + from}`, left, height - 5, "left");
  label(drawing.base + to, right, height - 5, "right");
  return (x) => from + Math.round((x - left) / (right - left) * (to - from));
}

