#!/usr/bin/env python3
"""Time the programs in benches/programs on pct and on its peers, and print Markdown tables.

Each round runs every engine once, so a slow spell of the machine falls on all of them. The best
time counts. Every run's output is checked against the program's .out file.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
PROGRAMS = HERE / "programs"
HELLO_JAKO = ROOT / "examples/jako/hello.jako"
HELLO_PIR = ROOT / "examples/pir/hello.pir"

# Without contraction, floats round as they do in the other engines on every processor.
CC = ("cc", "-O2", "-ffp-contract=off")

# Each of our engines, and the peers that it is compared with.
RIVALS = {
    "jako": ("luajit", "c", "parrot-8.2"),
    "pir": ("luajit", "c", "parrot-8.2"),
    "jako-interp": ("luajit-joff",),
    "pir-interp": ("luajit-joff",),
}

# Settings such as PARROT_JIT would change what is measured.
ENVIRONMENT = {name: value for name, value in os.environ.items() if not name.startswith("PARROT_")}


class RunError(Exception):
    """A command failed, or printed the wrong thing."""


@dataclass(frozen=True)
class Engine:
    """One way to run a program. For C, the command is the compiler's."""

    name: str
    suffix: str
    command: Sequence[str]
    environment: dict[str, str] = field(default_factory=dict)
    is_slow: bool = False


@dataclass(frozen=True, order=True)
class Sample:
    """What one run took."""

    seconds: float
    mebibytes: float


Results = dict[str, dict[str, Sample]]


def all_engines(pct: str, parrot: str, peer: str) -> list[Engine]:
    """List our engines, then the peers."""
    return [
        Engine("jako", ".jako", [pct, "run"]),
        Engine("pir", ".pir", [parrot]),
        Engine("jako-interp", ".jako", [pct, "run"], {"PARROT_JIT": "off"}),
        Engine("pir-interp", ".pir", [parrot, "-R", "fast"]),
        Engine("luajit", ".lua", ["luajit"]),
        Engine("luajit-joff", ".lua", ["luajit", "-joff"]),
        Engine("c", ".c", CC),
        Engine("parrot-8.2", ".pir", [peer], is_slow=True),
    ]


def output_of(command: Sequence[str], environment: dict[str, str] = ENVIRONMENT) -> str:
    """Run a command that must succeed."""
    done = subprocess.run(
        command, env=environment, stdin=subprocess.DEVNULL, capture_output=True, check=False
    )
    if done.returncode != 0:
        errors = done.stderr.decode(errors="replace").strip()
        raise RunError(f"exit status {done.returncode}\n{errors}".strip())
    return done.stdout.decode(errors="replace")


def build(source: Path, scratch: Path) -> str:
    """Compile a C file, unless that is done already, and return the executable."""
    executable = scratch / source.stem
    if not executable.exists():
        output_of([*CC, str(source), "-o", str(executable), "-lm"])
    return str(executable)


def measure(engine: Engine, program: str, scratch: Path) -> Sample:
    """Run a program once, and check its output."""
    source = PROGRAMS / program / f"{program}{engine.suffix}"
    command = [build(source, scratch)] if engine.suffix == ".c" else [*engine.command, str(source)]
    report = scratch / "report.txt"
    launcher = [build(HERE / "measure.c", scratch), str(report)]
    output = output_of([*launcher, *command], ENVIRONMENT | engine.environment)
    expected = source.with_suffix(".out").read_text()
    if output != expected:
        raise RunError(f"printed {output[:200]!r}, expected {expected!r}")
    seconds, kibibytes = map(float, report.read_text().split())
    return Sample(seconds, kibibytes / 1024)


def race(program: str, engines: list[Engine], rounds: int, scratch: Path) -> dict[str, Sample]:
    """Return each engine's best run of a program. One that fails is reported and left out."""
    samples: dict[str, list[Sample]] = {engine.name: [] for engine in engines}
    for turn in range(rounds):
        for engine in engines:
            if engine.name in samples and not (engine.is_slow and turn > 0):
                try:
                    samples[engine.name].append(measure(engine, program, scratch))
                except RunError as error:
                    print(f"FAIL {program} on {engine.name}: {error}", file=sys.stderr)
                    del samples[engine.name]
    return {name: min(runs) for name, runs in samples.items()}


def print_table(title: str, rows: list[list[str]]) -> None:
    """Print a Markdown table whose first row is its header, aligned to read as plain text too."""
    widths = [max(3, *map(len, column)) for column in zip(*rows, strict=True)]
    rule = ["-" * widths[0], *("-" * (width - 1) + ":" for width in widths[1:])]
    print(f"### {title}\n")
    for first, *rest in [rows[0], rule, *rows[1:]]:
        cells = [first.ljust(widths[0]), *map(str.rjust, rest, widths[1:])]
        print(f"| {' | '.join(cells)} |")
    print(flush=True)


def print_figures(
    title: str, programs: list[str], columns: dict[str, dict[str, float]], decimals: int
) -> None:
    """Print a figure for each program and column. A column with a failure in it has no mean."""

    def cell(figure: float | None) -> str:
        return "failed" if figure is None else f"{figure:.{decimals}f}"

    def mean(column: dict[str, float]) -> float | None:
        return statistics.geometric_mean(column.values()) if len(column) == len(programs) else None

    rows = [[name, *(cell(column.get(name)) for column in columns.values())] for name in programs]
    means = ["geometric mean", *(cell(mean(column)) for column in columns.values())]
    if columns:
        print_table(title, [["program", *columns], *rows, means])


def report(results: Results, engines: list[str]) -> None:
    """Print times, speed ratios and memory."""

    def by_engine(figure: Callable[[Sample], float]) -> dict[str, dict[str, float]]:
        return {
            engine: {name: figure(row[engine]) for name, row in results.items() if engine in row}
            for engine in engines
        }

    seconds = by_engine(lambda sample: sample.seconds)
    ratios = {
        f"{ours} vs {peer}": {
            name: seconds[peer][name] / taken
            for name, taken in seconds[ours].items()
            if name in seconds[peer]
        }
        for ours, peers in RIVALS.items()
        for peer in peers
        if ours in seconds and peer in seconds
    }
    programs = list(results)
    print_figures("Seconds", programs, seconds, 3)
    print_figures("Speed, as the peer's time over ours (higher is better)", programs, ratios, 2)
    print_figures("Peak memory, MiB", programs, by_engine(lambda sample: sample.mebibytes), 1)


def spawn_seconds(command: list[str], executable: str) -> float:
    """Time one short command from its start to its exit, discarding its output."""
    silence = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
    start = time.perf_counter()
    _, status = os.waitpid(
        os.posix_spawn(executable, command, ENVIRONMENT, file_actions=silence), 0
    )
    seconds = time.perf_counter() - start
    if status != 0:
        raise RunError(f"{' '.join(command)}: exit status {os.waitstatus_to_exitcode(status)}")
    return seconds


def report_start_up(pct: str, parrot: str, spawns: int) -> None:
    """Print the median time of each hello program, beside that of an empty Lua run."""
    baseline = "lua5.4 -e ''"
    commands = {
        baseline: ["lua5.4", "-e", ""],
        "parrot hello.pir": [parrot, str(HELLO_PIR)],
        "pct run hello.jako": [pct, "run", str(HELLO_JAKO)],
    }
    paths = {name: path for name, words in commands.items() if (path := locate(name, words[0]))}
    times: dict[str, list[float]] = {name: [] for name in paths}
    for _ in range(spawns):
        for name, path in paths.items():
            times[name].append(spawn_seconds(commands[name], path))
    medians = {name: statistics.median(runs) for name, runs in times.items()}
    rows = [["command", "median, ms", "times Lua's"]]
    for name, median in medians.items():
        ratio = f"{median / medians[baseline]:.2f}" if baseline in medians else ""
        rows.append([f"`{name}`", f"{1000 * median:.2f}", ratio])
    print_table("Start-up (lower is better)", rows)


def locate(name: str, program: str) -> str | None:
    """Find a program, or say that what needs it is skipped."""
    path = shutil.which(program)
    if path is None:
        print(f"Skipped {name}: {program} is not installed.\n")
    return path


def parse_arguments() -> argparse.Namespace:
    """Read and check the command line."""
    programs = sorted(path.name for path in PROGRAMS.iterdir() if path.is_dir())
    engines = [engine.name for engine in all_engines("", "", "")]
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("programs", nargs="*", metavar="PROGRAM", help=f"{', '.join(programs)} (default: all)")
    add("--engines", metavar="A,B", help=f"{', '.join(engines)} (default: all)")
    add("--only", choices=["programs", "start-up"], help="print one part (default: both)")
    add("--rounds", type=int, default=3, metavar="N", help="runs of each program (default: 3)")
    add("--spawns", type=int, default=300, metavar="N", help="start-ups to time (default: 300)")
    add("--pct", default=str(ROOT / "target/release/pct"), metavar="PATH")
    add("--parrot", default=str(ROOT / "target/release/parrot"), metavar="PATH")
    add("--parrot-peer", default=str(ROOT.parent / "peers/parrot/parrot"), metavar="PATH")
    arguments = parser.parse_intermixed_args()
    arguments.programs = arguments.programs or programs
    arguments.engines = arguments.engines.split(",") if arguments.engines else engines
    for chosen, known in [(arguments.programs, programs), (arguments.engines, engines)]:
        if unknown := sorted(set(chosen) - set(known)):
            parser.error(f"unknown name {', '.join(unknown)}; choose from {', '.join(known)}")
    if min(arguments.rounds, arguments.spawns) < 1:
        parser.error("--rounds and --spawns must be at least 1")
    return arguments


def run_programs(arguments: argparse.Namespace) -> bool:
    """Print the tables of the programs, and say whether every run succeeded."""
    engines = all_engines(arguments.pct, arguments.parrot, arguments.parrot_peer)
    engines = [engine for engine in engines if engine.name in arguments.engines]
    for needed in [CC[0], *(engine.command[0] for engine in engines if engine.name in RIVALS)]:
        if shutil.which(needed) is None:
            raise RunError(f"{needed} is missing; `make` builds pct, with a C compiler installed")
    engines = [engine for engine in engines if locate(engine.name, engine.command[0])]
    if any(engine.suffix == ".jako" for engine in engines):
        output_of([arguments.pct, "run", str(HELLO_JAKO)])  # Fills the language cache.
    results: Results = {}
    with tempfile.TemporaryDirectory(prefix="pct-bench-") as scratch:
        for program in arguments.programs:
            print(f"Timing {program}", file=sys.stderr)
            results[program] = race(program, engines, arguments.rounds, Path(scratch))
    report(results, [engine.name for engine in engines])
    return all(len(row) == len(engines) for row in results.values())


def main() -> int:
    """Run what the command line asks for."""
    arguments = parse_arguments()
    try:
        succeeded = arguments.only == "start-up" or run_programs(arguments)
        if arguments.only != "programs":
            report_start_up(arguments.pct, arguments.parrot, arguments.spawns)
    except RunError as error:
        print(f"run.py: {error}", file=sys.stderr)
        return 1
    return 0 if succeeded else 1


if __name__ == "__main__":
    sys.exit(main())
