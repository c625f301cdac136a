// Speaks hbx's engine protocol, which ../engines.md describes, for an engine in JavaScript.
//
//   hbx score testcart --subject 'exec:node adapter.js'
//
// Put your own player in place of this one, who only walks, and stops at walls.
"use strict";

const readline = require("readline");

class Stage {
  tile = 16;
  origin = [0, 0];
  /** @type {string[]} */
  rows = [];

  /** Everything outside the stage is empty. @param {number} x @param {number} y */
  solid(x, y) {
    const row = this.rows[Math.floor((y - this.origin[1]) / this.tile)];
    return row?.[Math.floor((x - this.origin[0]) / this.tile)] === "#";
  }
}

class Player {
  /** @param {number} x @param {number} y */
  constructor(x, y) {
    this.x = x;
    this.y = y;
  }

  /** @param {Stage} stage @param {string} buttons */
  step(stage, buttons) {
    const vx = Number(buttons.includes("R")) - Number(buttons.includes("L"));
    if (!stage.solid(this.x + vx, this.y)) this.x += vx;
  }
}

let stage = new Stage();
let player = new Player(0, 0);
let rows = "";

console.log("hbx-engine 1\ncolumns x y\nready");
readline.createInterface({ input: process.stdin }).on("line", (line) => {
  const [key, ...words] = line.split(" ");
  if (key === "case") [stage, rows] = [new Stage(), ""];
  if (key === "tile") stage.tile = Number(words[0]);
  if (key === "origin") stage.origin = words.map(Number);
  if (key === "row") stage.rows.push(words[0]);
  if (key === "start") player = new Player(Number(words[0]), Number(words[1]));
  if (key === "input") player.step(stage, words[0]);
  if (key === "start" || key === "input") rows += `${player.x} ${player.y}\n`;
  if (key === "end") console.log(`${rows}end`);
});
