"""Runs the code in docs/sql.md on DuckDB and Spark. Its spectrum must give the same estimates as the raw rows."""

import contextlib
import csv
import json
import os
import random
import re
import subprocess
import tempfile
from pathlib import Path

from pyspark.sql import SparkSession

ROOT = Path(__file__).resolve().parent.parent
UNIT_COUNT = 40
COMPARED_KEYS = ("individuals", "types", "spectrum", "tail", "units", "methods")

# Maps each SQL aggregate to the command's options for the raw rows and for the spectrum.
CASES = {
    "sum(n)": (["--count-column", "n"], []),
    "count(*)": (["--format", "labels"], []),
    "count(DISTINCT unit)": (["--format", "incidence"], ["--units", str(UNIT_COUNT)]),
}


def write_records(type_count: int, row_count: int, min_count: int) -> None:
    """Writes records.csv with Zipf-like labels. Some differ only in case, contain a comma or are empty."""
    generator = random.Random(type_count)
    with open("records.csv", "w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(["unit", "label", "n"])
        for row in range(row_count):
            rank = int(type_count ** generator.random())
            label = "" if rank == 7 else ["é{}", "É{}", "sp. {}, juv"][rank % 3].format(rank // 3)
            writer.writerow([f"u{row % UNIT_COUNT}", label, generator.randint(min_count, 3)])


def run_estimate(path: str, options: list[str]) -> dict[str, object]:
    command = [str(ROOT / "target/release/unseen"), "estimate", path, "--question", "same-mix", "--json"]
    sample = json.loads(subprocess.check_output(command + options))["samples"][0]
    return {key: sample[key] for key in COMPARED_KEYS}


def main() -> None:
    query, *programs = re.findall(r"```\w+\n(.*?)```", (ROOT / "docs/sql.md").read_text("utf-8"), re.DOTALL)
    os.environ["SPARK_LOCAL_IP"] = "127.0.0.1"
    builder = SparkSession.builder.master("local[2]").config("spark.ui.enabled", "false")
    with tempfile.TemporaryDirectory() as directory, contextlib.chdir(directory):
        spark = builder.config("spark.ui.showConsoleProgress", "false").getOrCreate()
        # The second sample has so few repeats that its spectrum could be misdetected as truncated.
        for type_count, row_count in [(100_000, 200_000), (10**12, 3000)]:
            for aggregate, (raw_options, spectrum_options) in CASES.items():
                write_records(type_count, row_count, min_count=0 if aggregate == "sum(n)" else 1)
                expected = run_estimate("records.csv", raw_options)
                for engine, program in zip(["DuckDB", "Spark"], programs, strict=True):
                    exec(program, {"query": query.replace("sum(n)", aggregate), "spark": spark})  # noqa: S102
                    actual = run_estimate("spectrum.csv", spectrum_options)
                    assert actual == expected, f"{engine} differs on {aggregate}"
                    Path("spectrum.csv").unlink()
                    print(
                        f"{engine}, {aggregate}, {row_count} rows: identical estimates for {expected['types']} types"
                    )
        spark.stop()


if __name__ == "__main__":
    main()
