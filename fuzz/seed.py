"""Seeds each fuzz corpus from tests/fixtures and the inputs in tests/corpus."""

import base64
import gzip
import hashlib
import json
import tomllib
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path

ROOT = Path(__file__).parent.parent


def iter_reader_seeds() -> Iterator[bytes]:
    for path in (ROOT / "tests/fixtures/files").iterdir():
        yield path.read_bytes()
        yield gzip.compress(path.read_bytes(), mtime=0)
    for path in (ROOT / "tests/corpus").glob("*.toml"):
        for case in tomllib.loads(path.read_text(encoding="utf-8")).values():
            yield case["input"].encode(case.get("encoding", "utf-8"))


def iter_link_seeds() -> Iterator[bytes]:
    for link in json.loads((ROOT / "tests/fixtures/links/v1.json").read_text()):
        yield link["fragment"].encode()
        if data := link["fragment"].partition("&d=")[2]:
            deflated = base64.urlsafe_b64decode(data + "==")[:-4]
            yield deflated
            yield zlib.decompress(deflated, wbits=-15)


def write_corpus(target: str, seeds: Iterable[bytes]) -> None:
    corpus_directory = ROOT / "fuzz/corpus" / target
    corpus_directory.mkdir(parents=True, exist_ok=True)
    for seed in seeds:
        (corpus_directory / hashlib.sha256(seed).hexdigest()[:16]).write_bytes(seed)


write_corpus("readers", iter_reader_seeds())
write_corpus("links", iter_link_seeds())
