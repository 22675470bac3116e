# Checks the syntax of a Python solution. Then prints where this interpreter really is,
# and whether the solution needs anything beyond the standard library.
import ast
import sys

sys.tracebacklimit = 0
with open(sys.argv[1], "rb") as file:
    tree = ast.parse(file.read(), sys.argv[1])
compile(tree, sys.argv[1], "exec")

modules = [alias.name for node in ast.walk(tree) if isinstance(node, ast.Import) for alias in node.names]
modules += [node.module or "" for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)]
standard = getattr(sys, "stdlib_module_names", ())
print(sys.executable)
print("standard" if all(module.split(".")[0] in standard for module in modules) else "packages")
