"""Which modules to ship or leave out, where following import statements gives a wrong answer."""

# No import statement in Python source leads to these.
ALWAYS = (
    # The interpreter's C code imports them on demand.
    "_pylong",
    "_strptime",
    "copyreg",
    "traceback",
    "warnings",
    "zipimport",
    # Codecs are found by name.
    "encodings.ascii",
    "encodings.cp437",
    "encodings.cp1252",
    "encodings.latin_1",
    "encodings.raw_unicode_escape",
    "encodings.unicode_escape",
    "encodings.utf_8",
    "encodings.utf_8_sig",
    "encodings.utf_16",
    "encodings.utf_16_be",
    "encodings.utf_16_le",
    # PyScript's own start-up code imports them.
    "pathlib",
    "pyscript",
)

# Libraries import these inside functions that a page has no use for. One is still shipped if the
# app imports it anywhere, or if a shipped module imports it at the top.
LEFT_OUT = frozenset(
    {
        # Consoles, help(), debuggers, self-tests and command lines.
        "_pyrepl",
        "argparse",
        "doctest",
        "getopt",
        "pdb",
        "pydoc",
        "rlcompleter",
        "statistics",
        "tracemalloc",
        "unittest",
        # Processes, sockets and mail.
        "concurrent.futures.interpreter",
        "concurrent.futures.process",
        "ctypes",
        "email",
        "http",
        "multiprocessing",
        "pyodide._nodesock_transport",
        "urllib.request",
        # Installing packages and unpacking archives other than zip.
        "importlib.metadata",
        "py_compile",
        "tarfile",
        # The macOS branch of `platform`.
        "plistlib",
    }
)

# Shipped empty.
EMPTIED = (
    # segno escapes text with xml.sax.saxutils, whose unused import of this brings in mail, HTTP
    # and FTP, none of which can work in a page.
    "urllib/request.py",
    # Imported only on Windows.
    "asyncio/windows_events.py",
    # Imported only if the interpreter lacks its own, and this one has them.
    "_pydatetime.py",
    "importlib/_bootstrap.py",
    "importlib/_bootstrap_external.py",
)
