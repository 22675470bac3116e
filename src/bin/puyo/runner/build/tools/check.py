"""Checks the syntax of a solution's files, and prints two lines about them.

They say whether the standard library is enough, and which modules the files import.
"""

import ast
import os
import sys


def imports(node: ast.AST) -> "list[str]":
    if isinstance(node, ast.Import):
        return [alias.name for alias in node.names]
    return [node.module or ""] if isinstance(node, ast.ImportFrom) and not node.level else []


sys.tracebacklimit = 0
needed: "set[str]" = set()
for path in sys.argv[1:]:
    with open(path, "rb") as file:
        tree = ast.parse(file.read(), path)
    compile(tree, path, "exec")
    needed.update(module.split(".")[0] for node in ast.walk(tree) for module in imports(node))

own = {part for path in sys.argv[2:] for part in os.path.splitext(path)[0].split(os.sep)}
standard = getattr(sys, "stdlib_module_names", ())
print("standard" if (needed - own).issubset(standard) else "packages")
print(*sorted(needed))
