"""Reads the same CSV files with swarmbench and with pandas, and compares time and memory.

From the module's root:

    python3 tools/bench_read.py [ROWS]

Each side runs as a process of its own on Linux, and reports the CPU time of the reading alone.
Memory is the growth of the peak resident set over that of an idle process, as a multiple of the matrix.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

COLUMNS = 20
REPEATS = 3
PANDAS = """
import sys, time, pandas
start = time.process_time()
pandas.read_csv(sys.argv[1]).to_numpy()
print(time.process_time() - start)
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""


def measure(command: list[str], path: Path) -> tuple[float, float]:
    """Returns the seconds of CPU and the peak bytes that a reader reports."""
    output = subprocess.run([*command, path], check=True, capture_output=True, text=True).stdout
    seconds, kilobytes = map(float, output.split())
    return seconds, 1024 * kilobytes


def write(path: Path, rows: int, style: str) -> None:
    values = np.random.default_rng(1).normal(size=(rows, COLUMNS))
    header = ",".join(f"m{j}" for j in range(COLUMNS))
    np.savetxt(path, values, style, ",", header=header, comments="")


def main() -> None:
    rows = int(sys.argv[1]) if len(sys.argv) > 1 else 1_000_000
    with tempfile.TemporaryDirectory() as name:
        ours, idle, data = (Path(name, file) for file in ("timeread", "idle.csv", "data.csv"))
        subprocess.run(["go", "build", "-o", ours, "./tools/timeread"], check=True)
        readers = {"swarmbench": [str(ours)], "pandas": [sys.executable, "-c", PANDAS]}
        write(idle, 2, "%.6f")
        print(f"{rows} rows of {COLUMNS} columns, best of {REPEATS}")
        for style in ("%.6f", "%.17g"):
            write(data, rows, style)
            times = {}
            for reader, command in readers.items():
                times[reader], peak = min(measure(command, data) for _ in range(REPEATS))
                growth = (peak - measure(command, idle)[1]) / (8 * rows * COLUMNS)
                print(f"{style:6} {reader:11} {times[reader]:6.2f} s  {growth:4.2f}x the matrix")
            print(f"{style:6} swarmbench is {times['pandas'] / times['swarmbench']:.2f}x as fast")


if __name__ == "__main__":
    main()
