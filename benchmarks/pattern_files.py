"""How quickly `read_pattern` refuses files beyond its limits, and whether its time is linear.

Each refusal runs in a new process: the time is the call's CPU time, the memory that process's
peak resident size, Python and numpy included. Most of the files fill the size limit with the
content that is slowest to scan and go wrong only on their last line. For linearity, half-full
squares of about 2 and 16 MB are read in each format (CPU time, best of three).
"""

import gzip
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from lifelab.engine import random_grid, to_text
from lifelab.patterns import MAX_BYTES, Pattern, parse_pattern

REFUSAL = """
import json, sys, time, psutil
from lifelab import LifeError, read_pattern
start = time.process_time()
try:
    read_pattern(sys.argv[1])
    sys.exit("not refused")
except LifeError:
    seconds = time.process_time() - start
if psutil.LINUX:  # ru_maxrss would count the parent's memory
    peak = int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]) * 1024
elif psutil.WINDOWS:
    peak = psutil.Process().memory_info().peak_wset
else:
    import resource
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
print(json.dumps([seconds, peak / 1e6]))
"""


def filled(start, middle, end):
    return start + middle * ((MAX_BYTES - len(start + end)) // len(middle)) + end


def refused_files():
    too_far = b"9999999$9999999o!"
    block = b"#P 1 1\n" + b"*" * 200 + b"\n"
    yield "a file of 100 MB", b"o" * 100_000_000
    yield "500 MB, gzipped", gzip.compress(b"o" * 500_000_000, 1)
    yield "RLE with huge counts", b"o" + too_far
    yield "RLE with one endless count", filled(b"", b"9", b"o!")
    yield "RLE, single cells", filled(b"x = 1, y = 1\n", b"o", too_far)
    yield "RLE, a count on every cell", filled(b"", b"2o", too_far)
    yield "RLE, a cell on every row", filled(b"", b"o$", too_far)
    yield "RLE, gzipped", gzip.compress(filled(b"", b"o", too_far))
    yield "RLE, UTF-16", ("ob" * (MAX_BYTES // 4 - 20) + too_far.decode()).encode("utf-16")
    yield "RLE, a long count now and then", filled(b"", b"o" * 9000 + b"9" * 12 + b"b", too_far)
    yield "RLE after empty lines", filled(b"#C\n", b"\r\n", b"#r 23/3\no" + too_far)
    yield "RLE after comment lines", filled(b"", b"#\n", b"o" + too_far)
    yield "comments between all cells", filled(b"", b"#\no\n", too_far)
    yield "plaintext, a long column and row", filled(b"", b"O\n", b"O" * 100)
    yield "plaintext, one long row", filled(b"!\n", b"O", b"\nO\nO")
    yield "Life 1.05, far-apart blocks", filled(b"#Life 1.05\n", block, b"#P 999999 999999\n*")
    yield "Life 1.06, two far-apart cells", b"#Life 1.06\n0 0\n2000000000 2000000000\n"
    yield "Life 1.06, the last cell far away", filled(b"#Life 1.06\n", b"1 1\n", b"999999 999999")
    yield "Life 1.06, one endless line", filled(b"#Life 1.06\n", b"1 ", b"")


def refusal(content):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "pattern"
        path.write_bytes(content)
        return json.loads(subprocess.check_output([sys.executable, "-c", REFUSAL, path]))


def as_rle(grid):
    return Pattern(grid).to_rle()


def as_plaintext(grid):
    return to_text(grid).replace("#", "O")


def as_life_105(grid):
    lines = enumerate(to_text(grid).replace("#", "*").split())
    return "#Life 1.05\n" + "".join(f"#P 0 {row}\n{line}\n" for row, line in lines)


def as_life_106(grid):
    return "#Life 1.06\n" + "".join(f"{col} {row}\n" for row, col in np.argwhere(grid).tolist())


def seconds_a_megabyte(text):
    times = []
    for _ in range(3):
        start = time.process_time()
        parse_pattern(text)
        times.append(time.process_time() - start)
    return min(times) / len(text) * 1e6


def main():
    print("| refused | seconds | MB |\n|---|---|---|")
    for name, content in refused_files():
        seconds, megabytes = refusal(content)
        print(f"| {name} | {seconds:.2f} | {megabytes:.0f} |")

    print("\n| format | ms a MB, small file | ms a MB, 8× the size | ratio (linear: 1) |")
    print("|---|---|---|---|")
    for name, write, side in [
        ("RLE", as_rle, 4500),
        ("plaintext", as_plaintext, 4000),
        ("Life 1.05", as_life_105, 4000),
        ("Life 1.06", as_life_106, 1900),
    ]:
        grids = (random_grid(n, n, seed=1) for n in (int(side / 8**0.5), side))
        small, large = (seconds_a_megabyte(write(grid)) for grid in grids)
        print(f"| {name} | {small * 1000:.0f} | {large * 1000:.0f} | {large / small:.2f} |")


if __name__ == "__main__":
    main()
