"""The library at work on the files that `generate.lucid` prints: `tasks.py FOLDER [TASK]`.

Each task prints a summary. One that is named also prints the CPU seconds of its timed part.
"""

import csv
import json
import re
import sys
import time
from collections import Counter
from pathlib import Path

folder = Path(sys.argv[1])
started = [0.0]


def start() -> None:
    started[0] = time.process_time()


def stop() -> None:
    if len(sys.argv) > 2:
        print(time.process_time() - started[0])


def read(name: str) -> str:
    with open(folder / name, encoding="utf-8") as file:
        return file.read()


def lines() -> None:
    start()
    count, size = 0, 0
    with open(folder / "log", encoding="utf-8") as file:
        for line in file:
            count += 1
            size += len(line)
    stop()
    print(count, size)


def words() -> None:
    start()
    counts: Counter[str] = Counter()
    with open(folder / "words", encoding="utf-8") as file:
        for line in file:
            counts.update(line.split())
    stop()
    print(len(counts), [f"{word}={count}" for word, count in counts.most_common(3)])


def json_loads() -> None:
    text = read("json")
    start()
    records = json.loads(text)
    stop()
    print(len(records), json.dumps(records[-1]))


def json_dumps() -> None:
    records = json.loads(read("json"))
    start()
    text = json.dumps(records)
    stop()
    print(len(text), text[-60:])


def csv_reader() -> None:
    start()
    fields, size = 0, 0
    with open(folder / "csv", encoding="utf-8", newline="") as file:
        for row in csv.reader(file):
            fields += len(row)
            size += len(row[-1])
    stop()
    print(fields, size)


def sorted_lines() -> None:
    unsorted = read("words").splitlines()
    start()
    ordered = sorted(unsorted)
    stop()
    print(len(ordered), ordered[len(ordered) // 2])


def sorted_numbers() -> None:
    unsorted = [float(line.split(",")[4]) for line in read("csv").splitlines()]
    start()
    ordered = sorted(unsorted)
    stop()
    print(len(ordered), ordered[len(ordered) // 2])


def re_match() -> None:
    start()
    entry = re.compile(r'(\S+) \S+ \S+ \[([^\]]+)\] "(\w+) (\S+) [^"]*" (\d{3}) (\d+|-)')
    failures, size = 0, 0
    with open(folder / "log", encoding="utf-8") as file:
        for line in file:
            found = entry.match(line)
            if found is not None and found.group(5) != "200":
                failures += 1
                size += len(found.group(4))
    stop()
    print(failures, size)


def re_search() -> None:
    start()
    count = 0
    with open(folder / "log", encoding="utf-8") as file:
        for line in file:
            found = re.search(r"\b(?:POST|PUT) /[a-m]\w*/.*?id=(\d+)", line)
            if found is not None:
                count += len(found.group(1))
    stop()
    print(count)


tasks = {
    "lines": lines,
    "words": words,
    "json_loads": json_loads,
    "json_dumps": json_dumps,
    "csv_reader": csv_reader,
    "sorted_lines": sorted_lines,
    "sorted_numbers": sorted_numbers,
    "re_match": re_match,
    "re_search": re_search,
}
for name in sys.argv[2:] if len(sys.argv) > 2 else list(tasks):
    tasks[name]()
