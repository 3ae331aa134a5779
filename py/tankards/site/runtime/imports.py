"""Follows import statements, to find the modules that the browser needs.

This runs under both CPython and Pyodide, with the standard library alone.
"""

import ast
from collections.abc import Container, Iterable, Iterator, Mapping
from typing import NamedTuple


class Import(NamedTuple):
    """A name that an import statement asks for."""

    name: str
    deferred: bool
    """True if importing the module that holds the statement does not run it."""


def module_name(path: str) -> str:
    """The dotted name of a source file: `a/b/__init__.py` gives `a.b`."""
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def imports_of(path: str, text: bytes) -> Iterator[Import]:
    """Each name that a file may import. `from a import b` gives `a.b`, be it a module or not."""
    package = path.split("/")[:-1]

    def visit(node: ast.AST, deferred: bool) -> Iterator[Import]:
        match node:
            case ast.Import(names):
                yield from (Import(alias.name, deferred) for alias in names)
            case ast.ImportFrom(module, names, level):
                base = package[: len(package) + 1 - level] if level else []
                origin = ".".join([*base, module] if module else base)
                yield from (Import(f"{origin}.{alias.name}", deferred) for alias in names)
            case ast.If(
                test=ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")])
                | ast.Name("TYPE_CHECKING")
            ):
                for child in node.orelse:
                    yield from visit(child, deferred)
            case ast.expr():
                pass
            case _:
                inside = deferred or isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)
                for inner in ast.iter_child_nodes(node):
                    yield from visit(inner, inside)

    return visit(ast.parse(text, path), deferred=False)


def with_parents(name: str) -> list[str]:
    """A dotted name and the packages above it: `a.b` gives `a` and `a.b`."""
    parts = name.split(".")
    return [".".join(parts[: end + 1]) for end in range(len(parts))]


def reachable(
    roots: Iterable[str], files: Mapping[str, bytes], left_out: Container[str]
) -> set[str]:
    """The paths in `files` that `roots` import, directly or not.

    An import inside a function is not followed if its module is in `left_out`.
    """
    paths = {module_name(path): path for path in files}
    found: set[str] = set()
    waiting = list(roots)
    while waiting:
        for name in with_parents(waiting.pop()):
            path = paths.get(name)
            if path is None or path in found:
                continue
            found.add(path)
            waiting += (
                wanted
                for wanted, deferred in imports_of(path, files[path])
                if not (deferred and any(each in left_out for each in with_parents(wanted)))
            )
    return found
