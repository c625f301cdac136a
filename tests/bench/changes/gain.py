"""Plants one-byte changes in a real ROM, and measures what it takes to find them.

Run it through tests/bench/run. docs/performance.md has the method and the present figures.
"""

import argparse
import ctypes
import hashlib
import os
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean, median

ROOT = Path(__file__).resolve().parents[3]
SCREENED_FRAMES = {"smb1": 3_000_000, "sonic1": 1_000_000}
HARD_FRAMES = 60_000
PATIENCE_SECONDS = 10.0
PR_SET_CHILD_SUBREAPER = 36


@dataclass(frozen=True)
class Change:
    name: str  # such as 3551+1, 3551-1 or 3134=0
    hard: bool  # whether each of two blind searches missed it in its first 60,000 frames
    blind_frames: int

    def half(self) -> str:
        """Both changes of a byte are in the same half."""
        return ("tuning", "reported")[hashlib.sha1(self.name[:-2].encode()).digest()[0] % 2]

    def apply(self, rom: bytes) -> bytes:
        place = int(self.name[:-2], 16) + (16 if rom.startswith(b"NES\x1a") else 0)
        byte = 0 if self.name.endswith("=0") else (rom[place] + int(self.name[-2:])) % 256
        return rom[:place] + bytes([byte]) + rom[place + 1:]


def finished_cpu_seconds() -> float:
    """Waits for every descendant, and gives the CPU time of all that there have been."""
    try:
        while True:
            os.wait()
    except ChildProcessError:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime


def running_cpu_seconds(pid: int) -> float:
    """Gives the CPU time of a process and its descendants, to a clock tick."""
    try:
        ticks = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:15]
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    except OSError:
        return 0
    return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK") + sum(running_cpu_seconds(int(one)) for one in children)


class Bench:
    def __init__(self, options: argparse.Namespace, game: str) -> None:
        self.game = game
        self.build: Path = options.build.resolve()
        self.hbx: Path = options.hbx or self.build / "hbx"
        self.list: Path = options.list or Path(__file__).with_name(f"{game}.txt")
        self.folder: Path = (options.folder or self.build / "changes") / game
        self.frames: int = options.frames or SCREENED_FRAMES.get(game, 1_000_000)
        roms = sorted(Path(os.environ.get("HBX_ROMS", ".")).glob(f"{game}.*"))
        if not roms:
            sys.exit(f"$HBX_ROMS does not hold {game}.*")
        self.rom = roms[0]

    def screen(self, mode: str, *words: object) -> list[str]:
        command = [str(word) for word in (self.build / "hbx_screen", mode, self.rom, *words)]
        return subprocess.run(command, check=True, text=True, stdout=subprocess.PIPE).stdout.splitlines()

    def changes(self, anew: bool) -> list[Change]:
        """Gives the changes that can show. Finding them is slow, so the answer is kept."""
        table = self.folder / "changes.tsv"
        if anew or not table.exists():
            shutil.rmtree(self.folder / "cases", ignore_errors=True)
            (self.folder / "cases").mkdir(parents=True)
            table.write_text("\n".join(self.screen("changes", self.list, self.frames, self.folder / "cases")) + "\n")
        rows = [line.split("\t") for line in table.read_text().splitlines() if line]
        return [Change(name, kind == "hard" and int(frames) > HARD_FRAMES, int(frames)) for name, kind, frames in rows]

    def blind_cost(self) -> tuple[float, float]:
        """Gives the CPU-seconds that blind search in the emulator takes to start, and for each frame."""
        def run(frames: int) -> tuple[float, int]:
            before = finished_cpu_seconds()
            played = int(self.screen("blind", frames)[0].split("\t")[0])
            return finished_cpu_seconds() - before, played

        (short, few), (long, many) = run(1), run(20_000)
        per_frame = (long - short) / (many - few)
        return short - few * per_frame, per_frame

    def fuzz(self, change: Change, seed: int) -> float | None:
        """Gives the CPU-seconds from launch until a confirmed finding is on disk, or None after 10 of them."""
        with tempfile.TemporaryDirectory() as scratch:
            rom, findings = Path(scratch, self.rom.name), Path(scratch, "out", "findings")
            rom.write_bytes(change.apply(self.rom.read_bytes()))
            before = finished_cpu_seconds()
            command = [str(self.hbx), "fuzz", self.game, "--against", f"rom:{rom}", "--rig", self.game,
                       "--jobs", "1", "--seed", str(seed), "--out", str(findings.parent)]
            with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
                polls = 0
                while not (found := any(findings.glob("[!.]*"))) and process.poll() is None:
                    if (polls := polls + 1) % 50 == 0 and running_cpu_seconds(process.pid) > PATIENCE_SECONDS:
                        break
                    time.sleep(0.004)
                process.kill()
            seconds = finished_cpu_seconds() - before
            return seconds if found and seconds <= PATIENCE_SECONDS else None


def report_survivors(bench: Bench, changes: list[Change]) -> bool:
    passing = set(bench.screen("survivors", bench.list, ROOT / "corpora" / bench.game))
    survivors = [change.name for change in changes if change.name in passing]
    print(f"{bench.game}: {len(survivors)} of the {len(changes)} changes that can show pass every recording")
    for name in survivors:
        print(f"  {name}\t{bench.folder / 'cases' / name}.case")
    return not survivors


def report_gain(bench: Bench, changes: list[Change], options: argparse.Namespace) -> None:
    half = [change for change in changes if change.half() == options.half]
    hard = [change for change in half if change.hard]
    easy = [change for change in half if not change.hard]
    sampled = easy[::options.every] if options.every else []
    seconds: dict[Change, list[float | None]] = {}
    blind_costs = []
    for seed in range(1, options.seeds + 1):
        blind_costs.append(bench.blind_cost())
        for change in hard + (sampled if seed == 1 else []):
            seconds.setdefault(change, []).append(bench.fuzz(change, seed))
    start: float = median(cost for cost, _ in blind_costs)
    per_frame: float = median(cost for _, cost in blind_costs)

    def blind(change: Change) -> float:
        return float(start + change.blind_frames * per_frame)

    def fuzzer(change: Change) -> float:
        return geometric_mean(one or PATIENCE_SECONDS for one in seconds[change])

    print(f"{bench.game}, {options.half} half: {len(half)} changes can show; blind search plays {1 / per_frame:,.0f} "
          "frames a CPU-second")
    for title, some, count in (("hard", hard, len(hard)), ("other", sampled, len(easy))):
        trials = [one for change in some for one in seconds[change]]
        if trials:
            slow, quick = geometric_mean(map(blind, some)), geometric_mean(map(fuzzer, some))
            print(f"  {len(some)} of {count} {title} changes: blind {slow:.2f} s, hbx {quick:.3f} s, a gain of "
                  f"{slow / quick:.1f}; {sum(map(bool, trials))} of {len(trials)} trials within 10 s")
    for change in sorted(seconds, key=fuzzer):
        if options.verbose or None in seconds[change]:
            times = " ".join(f"{one:.3f}" if one else "missed" for one in seconds[change])
            print(f"    {change.name}: blind {blind(change):.2f}, hbx {times}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="tests/bench/run", description=__doc__)
    parser.add_argument("build", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("mode", choices=["gain", "survivors"])
    parser.add_argument("games", nargs="*", default=list(SCREENED_FRAMES))
    parser.add_argument("--list", type=Path, help="a file of offsets and ranges, in place of the game's own")
    parser.add_argument("--frames", type=int, help="the length of each search for the changes that can show")
    parser.add_argument("--anew", action="store_true", help="search for those again, as after a change to a rig")
    parser.add_argument("--folder", type=Path, help="where those are kept (build/changes)")
    parser.add_argument("--half", choices=["tuning", "reported"], default="reported")
    parser.add_argument("--seeds", type=int, default=3, help="trials of each hard change")
    parser.add_argument("--every", type=int, default=1, help="of the other changes, try one in this many; 0 for none")
    parser.add_argument("--hbx", type=Path, help="another build to measure")
    parser.add_argument("--verbose", action="store_true", help="give every change's times")
    options = parser.parse_args()
    # The workers of a killed hbx then become this process's children, so that their time is counted.
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    pinned = True
    for game in options.games:
        bench = Bench(options, game)
        if options.mode == "gain":
            report_gain(bench, bench.changes(options.anew), options)
        else:
            pinned &= report_survivors(bench, bench.changes(options.anew))
    sys.exit(0 if pinned else 1)


if __name__ == "__main__":
    main()
