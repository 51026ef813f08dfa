"""Times the modules that `python.rs` has built. The arguments are nbody's steps and the number of rounds."""

import array
import contextlib
import io
import resource
import statistics
import subprocess
import sys
import time
import timeit
from collections.abc import Callable
from pathlib import Path

import nbody
import trivial

CALLS = 1_000_000


def add(a: int, b: int) -> int:
    return a + b


def size(text: str) -> int:
    return len(text)


def calls(function: Callable[..., object], arguments: str, count: int = CALLS) -> Callable[[], float]:
    setup = "f = function; numbers = array.array('d', range(1_000_000))"
    timer = timeit.Timer(f"f({arguments})", setup, time.process_time, {"function": function, "array": array})
    return lambda: timer.timeit(count) / count


def nbody_called() -> float:
    start = time.process_time()
    with contextlib.redirect_stdout(io.StringIO()):
        nbody.main()
    return time.process_time() - start


def nbody_executed() -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([Path(__file__).with_name("nbody"), sys.argv[1]], check=True, stdout=subprocess.DEVNULL)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def compare(task: str, scale: float, ours: Callable[[], float], peer: Callable[[], float]) -> None:
    rounds = [(ours() * scale, peer() * scale) for _ in range(int(sys.argv[2]))]
    first, second = map(statistics.median, zip(*rounds, strict=True))
    print(f"| {task} | {first:.1f} | {second:.1f} | {statistics.median(a / b for a, b in rounds):.2f} |")


print("| Task; peer | Module | Peer | Module / peer |\n| --- | ---: | ---: | ---: |")
compare("A call of `add(1, 2)`; of a Python function (ns)", 1e9, calls(trivial.add, "1, 2"), calls(add, "1, 2"))
compare("The same by keyword (ns)", 1e9, calls(trivial.add, "a=1, b=2"), calls(add, "a=1, b=2"))
compare("A call of `size('word')` (ns)", 1e9, calls(trivial.size, "'word'"), calls(size, "'word'"))
compare("A buffer of a million floats; `sum` (ms)", 1e3, calls(trivial.total, "numbers", 9), calls(sum, "numbers", 9))
compare("nbody; its executable (ms)", 1e3, nbody_called, nbody_executed)
