"""A right but slow search. It takes a file name and one problem, or else draws a random puzzle."""

import copy
import random
import sys

Piece = list[str]


def read(name: str) -> list[Piece]:
    with open(name) as file:
        lines = [line for line in file if line.strip()]
    sides, bases = lines[1].split(), [mark for mark in lines[2] if mark.isalnum()]
    return [[sides[2 * at], sides[2 * at + 1], base] for at, base in enumerate(bases)]


def fill(board: list[Piece], left: list[Piece]) -> list[Piece] | None:
    if not left:
        return board
    row = int(len(board) ** 0.5)
    col = len(board) - row * row
    for at, piece in enumerate(left):
        for turn in (1, 2, 0):
            first, second, flat = piece[turn:] + piece[:turn]
            laid = [second, first, flat] if col % 2 else [first, second, flat]
            if col and laid[0] != board[-1][1] or col % 2 and flat != board[-2 * row][2]:
                continue
            found = fill(copy.deepcopy(board) + [laid], left[:at] + left[at + 1 :])
            if found:
                return found
    return None


drawn = [[str(random.randrange(3)) for _ in range(3)] for _ in range(9)]
solution = fill([], read(sys.argv[1]) if len(sys.argv) > 1 else drawn) or []
if not solution:
    print("pas de solution.")
for row in range(int(len(solution) ** 0.5)):
    cells = solution[row * row : (row + 1) ** 2]
    print("  ^" + "".join(f"  {cell[2]}  ^" for cell in cells[1::2]))
    print(" " + "".join(f"{cell[0]} {cell[1]}" for cell in cells))
    print(" ".join(f"/_{cell[2]}_\\" for cell in cells[::2]))
