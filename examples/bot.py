"""A whole bot for `puyo match`: it drops each pair low down, on puyos of its own colours."""

import json
import sys


def merit(move: str, pair: str, rows: list[str]) -> int:
    axis, side = int(move[0]) - 1, move[1]
    child = axis + {"L": -1, "R": 1}.get(side, 0)
    columns = ["".join(row[x] for row in rows).lstrip(".") for x in (axis, child)]
    matches = sum(column.startswith(color) for column, color in zip(columns, pair))
    return 4 * matches - max(map(len, columns))


for line in sys.stdin:
    if you := json.loads(line).get("you"):
        best = max(you["moves"], key=lambda move: merit(move, you["pairs"][0], you["rows"]))
        print(json.dumps({"move": best}), flush=True)
