#!/usr/bin/env python3
"""faulty_engine.py GAME COLUMNS FAULT [GREETING]: a game's model as an engine, cut to COLUMNS, with a planted fault.

FAULT is Python that runs on each row. It may change the figures in `r`, or set `end` to a reason. It can read the
frame `n`, the row before in `last`, and the number of earlier cases in `case`.
"""

import subprocess
import sys
from typing import Any


def main() -> None:
    game, columns, fault, *greeting = sys.argv[1:]
    model = subprocess.Popen(["hbx", "serve", game], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    assert model.stdin and model.stdout
    fields = next(line.split()[1:] for line in model.stdout if line.startswith("columns"))
    next(line for line in model.stdout if line == "ready\n")
    print("hbx-engine 1", f"columns {columns}", *greeting, "ready", sep="\n", flush=True)
    code = compile(fault, "fault", "exec")
    scope: dict[str, Any] = {"case": 0}
    for request in sys.stdin:
        model.stdin.write(request)
        if request != "end\n":
            continue
        model.stdin.flush()
        scope.update(n=0, end="", last={})
        while not (reply := model.stdout.readline()).startswith("end"):
            row = dict(zip(fields, map(float, reply.split())))
            scope["r"] = dict(row)
            exec(code, scope)
            if not scope["end"]:
                print(*(scope["r"][name] for name in columns.split(",")))
            scope.update(n=scope["n"] + 1, last=row)
        print(f"end {scope['end']}" if scope["end"] else reply.strip(), flush=True)
        scope["case"] += 1


if __name__ == "__main__":
    main()
