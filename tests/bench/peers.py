"""Peers for the parsing benchmarks. Each only counts the types, and prints its duration in seconds and the count."""

import csv
import re
import sys
import time
from collections import Counter
from pathlib import Path


def count_with_counter(path: str) -> int:
    return len(Counter(re.findall(r"\w+", Path(path).read_text("utf-8").lower())))


def count_with_duckdb(path: str) -> int:
    from duckdb import connect

    with connect(config={"threads": 1}) as database:
        database.execute("SET enable_progress_bar = false")
        counts_query = f"SELECT sum(count) AS x FROM '{path}' GROUP BY label"
        spectrum = database.sql(f"SELECT x, count(*) FROM ({counts_query}) GROUP BY x").fetchall()
        return sum(row[1] for row in spectrum)


def count_with_openpyxl(path: str) -> int:
    from openpyxl import load_workbook

    counts = Counter[str]()
    for _, label, count in load_workbook(path, read_only=True).active.iter_rows(min_row=2, values_only=True):
        counts[label] += count
    return len(counts)


def convert_to_workbook(csv_path: str, workbook_path: str) -> None:
    from openpyxl import Workbook

    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet()
    with open(csv_path) as file:
        for row in csv.reader(file):
            sheet.append([int(cell) if cell.isdigit() else cell for cell in row])
    workbook.save(workbook_path)


PEERS = {"counter": count_with_counter, "duckdb": count_with_duckdb, "openpyxl": count_with_openpyxl}


def main(name: str, *paths: str) -> None:
    if name == "to_workbook":
        return convert_to_workbook(*paths)
    # The peer is imported first so that its import time is not measured.
    if name != "counter":
        __import__(name)
    start = time.perf_counter()
    type_count = PEERS[name](*paths)
    print(time.perf_counter() - start, type_count)


if __name__ == "__main__":
    main(*sys.argv[1:])
