"""Checks the syntax of a solution, and prints three lines about it.

They are where this interpreter really is, whether the standard library is enough,
and the modules that the solution imports at its top level.
"""

import ast
import sys


def imports(node: ast.AST) -> "list[str]":
    if isinstance(node, ast.Import):
        return [alias.name for alias in node.names]
    return [node.module or ""] if isinstance(node, ast.ImportFrom) else []


sys.tracebacklimit = 0
with open(sys.argv[1], "rb") as file:
    tree = ast.parse(file.read(), sys.argv[1])
compile(tree, sys.argv[1], "exec")

needed = {module.split(".")[0] for node in ast.walk(tree) for module in imports(node)}
standard = getattr(sys, "stdlib_module_names", ())
print(sys.executable)
print("standard" if needed.issubset(standard) else "packages")
print(*(module for node in tree.body for module in imports(node)))
