# This passes the sample, and is wrong. docs/judge.md finds out why.
import sys
from collections import deque

field = [list(sys.stdin.readline()[:-1]) for _ in range(12)]


def group_at(row, column, seen):
    group, queue = [], deque([(row, column)])
    seen.add((row, column))
    while queue:
        r, c = queue.popleft()
        group.append((r, c))
        for y, x in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
            if 0 <= y < 12 and 0 <= x < 6 and (y, x) not in seen and field[y][x] == field[r][c]:
                seen.add((y, x))
                queue.append((y, x))
    return group


def fall():
    for c in range(6):
        puyos = [row[c] for row in field if row[c] != "."]
        for row, cell in zip(field, ["."] * (12 - len(puyos)) + puyos):
            row[c] = cell


rounds = 0
while True:
    seen, popped = set(), False
    for r in range(12):
        for c in range(6):
            if field[r][c] != "." and (r, c) not in seen:
                group = group_at(r, c, seen)
                if len(group) >= 4:
                    popped = True
                    for r, c in group:
                        field[r][c] = "."
    if not popped:
        break
    fall()
    rounds += 1
print(rounds)
