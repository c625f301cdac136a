// Shows one drawing at one frame: the pictures, the scrubber, the figures and the rules.

class Viewer {
  constructor(drawing) {
    this.drawing = drawing;
    this.runs = drawing.runs.map((run, n) => new Run(run, n === 0 ? "expected" : "actual"));
    this.paired = this.runs.length > 1;
    this.last = Math.max(...this.runs.map((run) => run.inputs.length - 1));
    this.differing = new Map(drawing.compared.map(({name, rows}) => [name, new Set(rows)]));
    this.row = drawing.first?.row ?? 0;
    this.zoom = 1;
    this.plots = plotsOf(drawing, this.runs);
    this.layOut();
    this.draw();
  }

  layOut() {
    const {drawing, runs, paired, last} = this;
    const [from, to] = [drawing.base, drawing.base + last];
    const whole = from === 0 && to >= drawing.frames;
    byId("game").textContent = drawing.game;
    byId("sources").replaceChildren(...runs.map((run) => element(
        "span", {className: run.side}, element("b", {}, paired ? run.side : "path"), run.source)));
    byId("range").textContent = whole ? `of ${to}` : `of ${drawing.frames} (${from} to ${to} drawn)`;
    byId("frame").style.width = `${String(to).length}ch`;
    byId("scrubber").max = last;
    byId("to-first").hidden = !drawing.first;
    byId("legend").replaceChildren(...legendOf(drawing.stage, runs[0].events.size > 0));
    byId("sides").replaceChildren(element(
        "tr", {}, element("th", {}), ...runs.map((run) => element("th", {className: run.side}, paired ? run.side : "")),
        ...paired ? [element("th", {}, "difference")] : []));
    byId("plots").replaceChildren(...this.plots.map((plot) => {
      plot.canvas = element("canvas", {className: "card", role: "img", ariaLabel: `A plot of ${plot.name}`});
      plot.canvas.onclick = (event) => this.seek(plot.rowAt(event.offsetX));
      return plot.canvas;
    }));
  }

  seek(row) {
    this.row = clamp(row, 0, this.last);
    this.draw();
  }

  /** To the frame whose point of a path is nearest to this pixel of the overview. */
  seekNear(x, y) {
    let best = {row: this.row, distance: Infinity};
    for (const run of this.runs) {
      for (let row = 0; row < run.rows; ++row) {
        if (!run.position(row)) continue;
        const spot = this.overview.spot(run, row);
        const distance = Math.hypot(spot[0] - x, spot[1] - y);
        if (distance < best.distance) best = {row, distance};
      }
    }
    this.seek(best.row);
  }

  draw() {
    const {drawing, runs, row} = this;
    byId("scrubber").value = row;
    byId("frame").textContent = drawing.base + row;
    byId("figures").replaceChildren(...this.figureRows());
    byId("rules").replaceChildren(element("th", {}, "rules"), ...runs.map((run) => this.ruleCell(run)),
                                  ...this.paired ? [element("td", {})] : []);
    const closeUp = drawCloseUp(byId("close-up"), drawing, runs, row, this.zoom);
    this.overview = drawOverview(byId("overview"), drawing, runs, row, closeUp);
    for (const plot of this.plots) plot.rowAt = drawPlot(plot.canvas, plot, this);
    this.drawMarks();
  }

  /** The scrubber's track is red at each frame that differs, and has a tick along its top at each event. */
  drawMarks() {
    const {pen, width, height} = surface(byId("marks"));
    const step = width / Math.max(this.last, 1);
    const rows = new Set([...this.differing.values()].flatMap((set) => [...set]));
    if (this.drawing.first) rows.add(this.drawing.first.row);
    pen.fillStyle = colour("bad");
    for (const row of rows) pen.fillRect(Math.floor((row - 0.5) * step), 0, Math.ceil(step) + 1, height);
    pen.fillStyle = colour("event");
    for (const row of this.runs[0].events.keys()) pen.fillRect(Math.floor((row - 0.5) * step), 0, Math.ceil(step) + 1, height / 2);
  }

  /** A minor channel has a line only on the frames where it differs, or where a lone run's is not 0. */
  figureRows() {
    const {runs, row, paired, drawing: {first}} = this;
    const line = (name, texts, differs, gap = "", title = "") => element(
        "tr", {className: differs ? "differs" : "", title}, element("th", {}, name),
        ...[...texts, ...paired ? [gap] : []].map((text) => element("td", {}, text)));
    const lines = [line("input", runs.map((run) => run.inputs[row] || "–"), false)];
    const both = (text) => runs.map(() => text);
    if (runs[0].records[row]) lines.push(line("record", both(String(runs[0].records[row])), false));
    const events = runs[0].events.get(row) ?? [];
    for (const text of events) lines.push(line("event", both(text.split(" ")[0]), false, "", text));
    const given = (name) => events.some((text) => text.includes(` ${name}=`));
    if (runs.some((run) => row >= run.rows)) {
      const fate = (run) => row < run.rows ? "goes on" : run.end || "stops";
      lines.push(line("end", runs.map(fate), first?.channel === "end" && first.row === row));
    }
    for (const {name, meaning, minor} of runs[0].channels.values()) {
      const differs = this.differing.get(name)?.has(row);
      const [expected, actual] = runs.map((run) => run.values(name)[row]);
      if (minor && !differs && (paired || !expected)) continue;
      const gap = Number((actual - expected).toPrecision(6));
      const gapText = paired && !this.differing.has(name) ? "not compared" : given(name) ? "given" :
                      gap ? `${gap > 0 ? "+" : ""}${gap}` : "";
      lines.push(line(name, runs.map((run) => run.text(name, row)), differs, gapText, meaning));
    }
    if (runs.some((run) => run.pose(row))) lines.push(line("pose", runs.map((run) => run.pose(row)?.name ?? ""), false));
    return lines;
  }

  /** On a frame that differs, one model cannot speak for both sides. */
  rulesOf(run) {
    const [expected, actual] = this.runs;
    const differs = [...this.differing.values()].some((rows) => rows.has(this.row));
    const speaker = actual?.model.lent ? expected : actual;
    const silent = differs && run.model.lent && run !== speaker && expected.model.id === actual.model.id &&
                   speaker.rules(this.row);
    return silent ? undefined : run.rules(this.row);
  }

  /** A rule that fired on one side only stands out. */
  ruleCell(run) {
    const rules = this.rulesOf(run);
    const cell = element("td", {className: run.side});
    if (!rules) return cell;
    const others = this.paired && this.rulesOf(this.runs.find((other) => other !== run));
    for (const {name, meaning} of rules) {
      const alone = others && !others.some((other) => other.name === name);
      cell.append(element("span", {className: alone ? "rule alone" : "rule", title: meaning}, name), " ");
    }
    if (run.model.lent && rules.length > 0) cell.append(element("small", {}, `in model ${run.model.id}`));
    return cell;
  }
}

