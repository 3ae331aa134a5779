import pytest

from tankards.site.runtime.imports import imports_of, reachable


@pytest.mark.parametrize(
    ("path", "text", "expected"),
    [
        ("a.py", "import b.c, d", [("b.c", False), ("d", False)]),
        ("a/b.py", "from . import c", [("a.c", False)]),
        ("a/b/__init__.py", "from ..c import d", [("a.c.d", False)]),
        ("a.py", "try: import b\nexcept ImportError: import c", [("b", False), ("c", False)]),
        ("a.py", "class A:\n import b\n def f(): import c", [("b", False), ("c", True)]),
        ("a.py", "if __name__ == '__main__': import b\nelse: import c", [("c", False)]),
        ("a.py", "if TYPE_CHECKING: import b", []),
    ],
)
def test_import_statements_are_read(path, text, expected):
    assert list(imports_of(path, text.encode())) == expected


def test_imports_are_followed_through_functions_packages_and_cycles():
    files = {
        "a.py": b"def f(): from p.q import name",
        "p/__init__.py": b"import a",
        "p/q.py": b"import built_in",
        "p/unused.py": b"",
    }
    assert reachable(["a"], files, left_out=()) == {"a.py", "p/__init__.py", "p/q.py"}


def test_a_left_out_module_is_dropped_only_where_its_import_is_deferred():
    files = {"lazy.py": b"def f(): import pdb", "eager.py": b"import pdb", "pdb.py": b""}
    assert reachable(["lazy"], files, {"pdb"}) == {"lazy.py"}
    assert reachable(["eager"], files, {"pdb"}) == {"eager.py", "pdb.py"}
    assert reachable(["pdb"], files, {"pdb"}) == {"pdb.py"}
