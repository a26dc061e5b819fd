"""Fails if source files import each other in a cycle.

An import through a re-export counts as an import of the file that defines the item.
"""

import re
import sys
from collections.abc import Iterator
from functools import cache
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

RustPath = tuple[str, ...]

LITERAL_OR_COMMENT = re.compile(r"""//.*|\br(#*)"[\s\S]*?"\1|'(?:\\.|[^'\\])'|"(?:\\[\s\S]|[^"\\])*\"""")
TEST_MODULE = re.compile(r"#\[cfg\(test\)\]\s*mod \w+ \{[\s\S]*")
USE_DECLARATION = re.compile(r"\buse\s+([^;]+);")
INNERMOST_GROUP = re.compile(r"([\w:]*)\{([^{}]*)\}")
ROOT_NAMES = ("lib.rs", "main.rs")


@cache
def read_code(file: Path) -> str:
    """Returns the Rust code of `file`, without comments, literals and unit tests."""
    return TEST_MODULE.sub("", LITERAL_OR_COMMENT.sub("", file.read_text()))


def expand_use_tree(tree: str) -> Iterator[RustPath]:
    """Yields each path in a `use` tree, such as `a::{b, c::d}`."""
    tree = re.sub(r"\s+as\s+\w+|\s+", "", tree)
    while "{" in tree:
        tree = INNERMOST_GROUP.sub(
            lambda group: ",".join(group[1] + leaf for leaf in group[2].split(",") if leaf), tree
        )
    return (tuple(path.removesuffix("::self").split("::")) for path in tree.split(","))


@cache
def list_imports(file: Path) -> list[RustPath]:
    return [path for tree in USE_DECLARATION.findall(read_code(file)) for path in expand_use_tree(tree)]


def find_child_module(file: Path, name: str) -> Path | None:
    directory = file.parent if file.name in (*ROOT_NAMES, "mod.rs") else file.with_suffix("")
    candidates = [directory / f"{name}.rs", directory / name / "mod.rs"]
    return next((path for path in candidates if path.exists() and path != file), None)


def iter_ancestor_modules(file: Path) -> Iterator[Path]:
    """Yields the modules that contain `file`, from its parent to the crate root."""
    for directory in file.parents:
        candidates = [directory / name for name in ("mod.rs", *ROOT_NAMES)]
        module = next((path for path in candidates if path.exists()), None)
        if module and module != file:
            yield module
        if module and module.name in ROOT_NAMES:
            return


def resolve_path(file: Path, path: RustPath) -> Path | None:
    """Returns the file that defines `path` as written in `file`, or `None` if another crate does."""
    module = file
    for index, name in enumerate(path):
        if name in ("crate", "super"):
            ancestors = list(iter_ancestor_modules(module)) or [module]
            module = ancestors[-1 if name == "crate" else 0]
        elif child := find_child_module(module, name):
            module = child
        elif target := next(
            (other for other in list_imports(module) if other[-1] == name and other[0] != name), None
        ):
            return resolve_path(module, target + path[index + 1 :])
        elif name != "self":
            return module if index > 0 else None
    return module


def find_rust_dependencies(file: Path) -> set[Path]:
    qualified_names = re.findall(r"(?<![\w:$])[a-z_]\w*(?:::\w+)+", USE_DECLARATION.sub("", read_code(file)))
    paths = list_imports(file) + [tuple(name.split("::")) for name in qualified_names]
    # Importing a module by name uses none of its items. The qualified names do.
    item_paths = [path for path in paths if not is_module(file, path)]
    return {target for path in item_paths if (target := resolve_path(file, path)) and target != file}


def is_module(file: Path, path: RustPath) -> bool:
    parent = resolve_path(file, path[:-1])
    return parent is not None and find_child_module(parent, path[-1]) is not None


def find_script_dependencies(file: Path) -> set[Path]:
    specifiers = re.findall(r'from "(\.[^"]+)"', file.read_text())
    return {
        (file.parent / specifier).with_suffix(file.suffix).resolve().relative_to(Path.cwd())
        for specifier in specifiers
    }


def main() -> int:
    graph = {
        file: find_rust_dependencies(file)
        for pattern in ("src/**/*.rs", "crates/*/src/**/*.rs")
        for file in Path().glob(pattern)
    }
    for pattern in ("www/**/*.js", "crates/js/package/*.ts", "tests/**/*.ts"):
        graph |= {file: find_script_dependencies(file) for file in Path().glob(pattern)}
    cycle_count = 0
    while True:
        try:
            TopologicalSorter(graph).prepare()
            return min(cycle_count, 1)
        except CycleError as error:
            cycle = error.args[1][::-1]
            print("Import cycle:", " → ".join(map(str, cycle)))
            graph[cycle[0]].remove(cycle[1])
            cycle_count += 1


if __name__ == "__main__":
    sys.exit(main())
