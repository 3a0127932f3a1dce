#!/usr/bin/env python3
"""Puzzles as a setter makes them: with structure, unlike pieces drawn uniformly.

    families.py                      list the families, with their group and sizes
    families.py NAME SIZE SEED       write one problem; SIZE is rows, or ROWSxCOLS
    families.py eternity CLUES SEED  a planted 16x16 with Eternity II's colour counts, and 0, 1
                                     or 5 of its clue cells

A family whose name ends in "planted" always has a solution. The others may have none: "swap"
exchanges two faces, "mirror" flips a piece, and "typo" changes one face.
"""

import itertools
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from referee import VALUES, Numbers, turns, write_problem

Pieces = list[Numbers]
Face = Callable[[int, int, int], int]
Maker = Callable[[int, int, Random], Pieces]
Spoiler = Callable[[Pieces, Random], None]
Cell = tuple[int, int]
CLUE_CELLS = [(8, 7), (2, 2), (2, 13), (13, 2), (13, 13)]


def pyramid_cells(rows: int, face: Face) -> Pieces:
    """Each cell's edges, clockwise. face(row, index, side) is an upward cell's edge."""
    up = [[tuple(face(r, i, s) for s in range(3)) for i in range(r + 1)] for r in range(rows)]
    cells = [cell for row in up for cell in row]
    for r in range(1, rows):
        cells += [(up[r][i + 1][0], up[r][i][1], up[r - 1][i][2]) for i in range(r)]
    return cells


def grid_cells(rows: int, cols: int, face: Face) -> Pieces:
    """Each cell's edges, row by row. face(row, column, side) is west for 0, and north for 1."""
    west = [[face(r, c, 0) if 0 < c < cols else 0 for c in range(cols + 1)] for r in range(rows)]
    north = [[face(r, c, 1) if 0 < r < rows else 0 for c in range(cols)] for r in range(rows + 1)]
    cells = itertools.product(range(rows), range(cols))
    return [(north[r][c], west[r][c + 1], north[r + 1][c], west[r][c]) for r, c in cells]


def painted(face: Callable[[int, int, int, int, Random], int]) -> Maker:
    """A planted pyramid, by face(rows, row, index, side, rng)."""
    return lambda n, _, rng: pyramid_cells(n, lambda r, i, s: face(n, r, i, s, rng))


def painted_grid(face: Callable[[Cell, int, int, int, Random], int]) -> Maker:
    """A planted grid, by face(size, row, column, side, rng)."""
    return lambda m, n, rng: grid_cells(m, n, lambda r, c, s: face((m, n), r, c, s, rng))


def drawn(piece: Callable[[int, Random], Sequence[int]]) -> Maker:
    """A pyramid's pieces, each drawn on its own by piece(rows, rng)."""
    return lambda n, _, rng: [tuple(piece(n, rng)) for _ in range(n * n)]


def mirror(pieces: Pieces, rng: Random) -> None:
    chiral = [i for i, piece in enumerate(pieces) if piece[::-1] not in turns(piece)]
    for i in rng.sample(chiral, min(1, len(chiral))):
        pieces[i] = pieces[i][::-1]


def inner_faces(pieces: Pieces) -> list[Cell]:
    faces = [(i, side) for i, piece in enumerate(pieces) for side in range(len(piece))]
    return [(i, side) for i, side in faces if len(pieces[i]) == 3 or pieces[i][side] != 0]


def repaint(pieces: Pieces, face: Cell, value: int) -> None:
    i, side = face
    pieces[i] = (*pieces[i][:side], value, *pieces[i][side + 1 :])


def two_unlike_faces(pieces: Pieces, rng: Random) -> list[tuple[Cell, int]]:
    faces = [((i, side), pieces[i][side]) for i, side in inner_faces(pieces)]
    first = rng.choice(faces)
    return [first, rng.choice([face for face in faces if face[1] != first[1]] or faces)]


def swap(pieces: Pieces, rng: Random) -> None:
    (first, a), (second, b) = two_unlike_faces(pieces, rng)
    repaint(pieces, first, b)
    repaint(pieces, second, a)


def typo(pieces: Pieces, rng: Random) -> None:
    (face, _), (_, value) = two_unlike_faces(pieces, rng)
    repaint(pieces, face, value)


def skewed(rng: Random, common: int, last: int) -> int:
    return common if rng.random() < 0.6 else rng.randint(common + 1, last)


def zipf(rng: Random, values: int) -> int:
    return rng.choices(range(values), [1 / (rank + 1) ** 1.5 for rank in range(values)])[0]


def few_kinds(n: int, _: int, rng: Random) -> Pieces:
    kinds = rng.sample(sorted({min(turns(p)) for p in itertools.product(range(4), repeat=3)}), 4)
    return rng.choices(kinds, [rng.random() for _ in kinds], k=n * n)


def two_families(n: int, _: int, rng: Random) -> Pieces:
    pieces: Pieces = [
        (rng.randrange(3), rng.choice((0, 10)), 10 + rng.randrange(3)) for _ in range(n - 3)
    ]
    first = rng.randrange(n * n // 4, n * n // 2)
    offsets = [0] * first + [10] * (n * n - first - len(pieces))
    return pieces + [tuple(offset + rng.randrange(3) for _ in range(3)) for offset in offsets]


def joined_families(n: int, _: int, rng: Random) -> Pieces:
    """Two families of three values, joined by 3 to 5 pieces. A rare value lies on two of those,
    and up to two faces have a value that nothing else shows."""
    first, second, rare = (0, 1, 2), (10, 11, 12), 7
    pieces: Pieces = [
        (rng.choice(first), rng.choice(second), rng.choice(first + second))
        for _ in range(rng.randint(3, 5))
    ]
    pieces[0] = (rng.choice(first), rng.choice((*first, rare)), rare)
    pieces[1] = (rare, rng.choice(second), rng.choice(first + second))
    size = rng.randrange(n * n // 4, n * n // 2)
    sides = [first] * size + [second] * (n * n - size - len(pieces))
    pieces += [tuple(rng.choices(side, k=3)) for side in sides]
    for lone in range(rng.randint(0, 2)):
        repaint(pieces, (rng.randrange(5, n * n), 0), 20 + lone)
    return pieces


def double(n: int, rng: Random) -> Numbers:
    a, b = rng.sample(range(2 * n), 2)
    return a, a, b


def boxed_game(n: int, _: int, rng: Random) -> Pieces:
    """Some pieces of a set in which values never fall, clockwise, as in the shop's game."""
    box: Pieces = list(itertools.combinations_with_replacement(range(max(6, n)), 3))
    return rng.sample(box, n * n)


def copies(n: int, _: int, rng: Random) -> Pieces:
    """One line of pieces, pasted as many times."""
    return [tuple(rng.randrange(n // 2 + 2) for _ in range(3)) for _ in range(n)] * n


def zero_sum(n: int, rng: Random) -> Numbers:
    a, b = rng.randrange(n + 2), rng.randrange(n + 2)
    return a, b, -(a + b) % (n + 2)


def marked_rim(n: int, r: int, i: int, side: int, rng: Random) -> int:
    return 0 if (i == 0, i == r, r == n - 1)[side] else rng.randint(1, n)


def tiled(n: int, _: int, rng: Random) -> Pieces:
    motif = {key: rng.randrange(6) for key in itertools.product(range(2), range(2), range(3))}
    return pyramid_cells(n, lambda r, i, s: motif[r % 2, i % 2, s])


def threefold(n: int, _: int, rng: Random) -> Pieces:
    """The solution is the same after a third of a turn."""
    orbits: dict[Numbers, int] = {}

    def face(r: int, i: int, side: int) -> int:
        return orbits.setdefault(turns((i, r - i, n - 1 - r))[side], rng.randrange(n + 2))

    return pyramid_cells(n, face)


def patches(rows: int, cols: int, rng: Random) -> Pieces:
    """Four regions around random points, each with two values of its own."""
    centres = [(rng.uniform(0, rows), rng.uniform(0, cols or rows)) for _ in range(4)]

    def face(r: int, c: int, _: int) -> int:
        distances = [(r - y) ** 2 + (c - x) ** 2 for y, x in centres]
        return 2 * distances.index(min(distances)) + rng.randint(1, 2)

    return grid_cells(rows, cols, face) if cols else pyramid_cells(rows, face)


def periodic(rows: int, cols: int, rng: Random) -> Pieces:
    motif: dict[Numbers, int] = {}
    return grid_cells(
        rows, cols, lambda r, c, s: motif.setdefault((r % 2, c % 2, s), rng.randint(1, 4))
    )


def reflected(rows: int, cols: int, rng: Random) -> Pieces:
    """The right half of the solution is the mirror image of the left."""
    half: dict[Numbers, int] = {}
    return grid_cells(
        rows, cols, lambda r, c, s: half.setdefault((r, min(c, cols - s - c), s), rng.randint(1, 4))
    )


def ring(size: Cell, r: int, c: int, side: int) -> int:
    return min(r, c, size[0] - r - (1 - side), size[1] - c - side)


def uniform(colours: int) -> Maker:
    return painted_grid(lambda size, r, c, s, rng: rng.randint(1, colours))


dominant = painted_grid(lambda size, r, c, s, rng: skewed(rng, 1, size[0] * size[1] // 2))
halves = painted_grid(lambda size, r, c, s, rng: rng.randint(1, 2) + 2 * (c >= size[1] // 2))
woven = painted_grid(lambda size, r, c, s, rng: rng.randint(1, 3) + 3 * s)
rings = painted_grid(lambda size, r, c, s, rng: ring(size, r, c, s) + rng.randint(1, 2))
roads = painted_grid(lambda size, r, c, s, rng: 1 if rng.random() < 0.8 else rng.randint(2, 4))
gradient = painted_grid(lambda size, r, c, s, rng: (r + c) // 2 + rng.randint(1, 2))
skewed_pyramid = painted(lambda n, r, i, s, rng: skewed(rng, 0, 35))
bands = painted(lambda n, r, i, s, rng: r + rng.randrange(3))
two_halves = painted(lambda n, r, i, s, rng: rng.randrange(3) + 10 * (r >= 0.7 * n))
zipf_pyramid = painted(lambda n, r, i, s, rng: zipf(rng, 20))
nested = painted(lambda n, r, i, s, rng: 2 * min(i, r - i, n - 1 - r) + rng.randrange(3))
directions = painted(lambda n, r, i, s, rng: 4 * s + rng.randrange(4))
needles = painted(lambda n, r, i, s, rng: rng.randrange(2 if rng.random() < 0.85 else 36))


@dataclass(frozen=True)
class Family:
    name: str
    sizes: str
    maker: Maker
    spoiler: Spoiler | None = None
    # The share of the pieces that start on their cells.
    placed: float = 0


GROUPS = {
    "main": [
        Family("dominant", "5 6 8", drawn(lambda n, rng: [skewed(rng, 0, 35) for _ in range(3)])),
        Family("dominant-planted", "6 8 12", skewed_pyramid),
        Family("few-kinds", "6 8 12", few_kinds),
        Family("two-families", "5 6 7", two_families),
        Family("joined-families", "6", joined_families),
        Family("doubles", "6 9 16", drawn(double)),
        Family("bands-planted", "6 7 9", bands),
        Family("stripes-planted", "8 10 14", painted(lambda n, r, i, s, rng: r)),
        Family("halves-planted", "6 8 12", two_halves),
        Family("grid-dominant-planted", "6x6 8x8 2x40", dominant),
        Family("grid-dominant-mirror", "6x6 7x7 2x40", dominant, mirror),
        Family("grid-halves-planted", "6x6 8x8 10x10", halves),
        Family("grid-periodic-planted", "8x8 10x10 14x14", periodic),
        Family("grid-periodic-mirror", "6x6 8x8 10x10", periodic, mirror),
        Family("grid-thin-planted", "2x100 3x40 4x60", uniform(5)),
        Family("grid-some-hints-planted", "10x10 12x12 16x16", uniform(3), placed=0.3),
        Family("grid-most-hints-planted", "16x16 24x24 40x40", uniform(3), placed=0.85),
    ],
    "extra": [
        Family("zipf-planted", "6 8 12", zipf_pyramid),
        Family("zipf-swap", "5 6 8", zipf_pyramid, swap),
        Family("marked-rim-planted", "6 8 12", painted(marked_rim)),
        Family("nested-planted", "6 8 10", nested),
        Family("tiled-planted", "8 12 16", tiled),
        Family("tiled-typo", "6 8 10", tiled, typo),
        Family("boxed-game", "5 6 7", boxed_game),
        Family("grid-woven-planted", "6x6 8x8 12x12", woven),
        Family("grid-woven-swap", "5x5 6x6 8x8", woven, swap),
        Family("grid-rings-planted", "6x6 8x8 12x12", rings),
        Family("grid-rings-mirror", "6x6 7x7 8x8", rings, mirror),
        Family("grid-hints-swap", "8x8 10x10 16x16", uniform(4), swap, placed=0.5),
    ],
    # Never tune the search on these: they tell how it does on families that it has not seen.
    "held-out": [
        Family("directions-planted", "6 8 12", directions),
        Family("directions-swap", "5 6 8", directions, swap),
        Family("needles-typo", "5 6 9", needles, typo),
        Family("threefold-planted", "6 8 10", threefold),
        Family("patches-planted", "6 8 10", patches),
        Family("copies", "5 7 10", copies),
        Family("zero-sum", "5 7 10", drawn(zero_sum)),
        Family("grid-patches-planted", "6x6 8x8 10x10", patches),
        Family("grid-gradient-planted", "6x6 8x8 5x20", gradient),
        Family("grid-gradient-swap", "5x5 6x6 8x8", gradient, swap),
        Family("grid-reflected-planted", "6x6 8x8 12x12", reflected),
        Family("grid-roads-mirror", "6x6 8x8 12x12", roads, mirror),
    ],
}
FAMILIES = {family.name: family for group in GROUPS.values() for family in group}


def make(name: str, size: str, seed: str) -> str:
    family, rng = FAMILIES[name], Random(f"{name} {size} {seed}")
    rows, cols = map(int, size.split("x")) if name.startswith("grid") else (int(size), 0)
    pieces = family.maker(rows, cols, rng)
    if not cols:
        if family.spoiler:
            family.spoiler(pieces, rng)
        rng.shuffle(pieces)
        return write_pyramid([rng.choice(turns(piece)) for piece in pieces])
    cells = list(range(len(pieces)))
    rng.shuffle(cells)
    hints = int(family.placed * len(cells))
    loose = [pieces[cell] for cell in cells[hints:]]
    if family.spoiler:
        family.spoiler(loose, rng)
    placed = [(pieces[cell], divmod(cell, cols)) for cell in cells[:hints]]
    return write_grid(rows, cols, placed, loose, rng)


def eternity(clues: int, seed: str) -> str:
    rng = Random(f"eternity {seed}")
    frame, inner = [*range(1, 6)] * 12, [*range(6, 11)] * 24 + [*range(11, 23)] * 25
    rng.shuffle(frame)
    rng.shuffle(inner)
    cells = grid_cells(
        16, 16, lambda r, c, s: (frame if (c if s else r) in (0, 15) else inner).pop()
    )
    pieces = [(piece, divmod(cell, 16)) for cell, piece in enumerate(cells)]
    pieces.sort(key=lambda piece: (piece[1] not in CLUE_CELLS[:clues], rng.random()))
    return write_grid(16, 16, pieces[:clues], [piece for piece, _ in pieces[clues:]], rng)


def write_pyramid(pieces: Sequence[Sequence[int]]) -> str:
    return write_problem([tuple(VALUES[value] for value in piece) for piece in pieces])


def write_grid(
    rows: int, cols: int, placed: Sequence[tuple[Numbers, Cell]], loose: Pieces, rng: Random
) -> str:
    lines = [piece + cell for piece, cell in placed]
    lines += [(*rng.choice(turns(piece)), -1, -1) for piece in loose]
    return "".join(" ".join(map(str, line)) + "\n" for line in [(rows, cols), *lines])


def main(words: list[str]) -> None:
    match words:
        case []:
            for group, families in GROUPS.items():
                for family in families:
                    print(group, family.name, family.sizes)
        case ["eternity", "0" | "1" | "5" as clues, seed]:
            sys.stdout.write(eternity(int(clues), seed))
        case [name, size, seed] if name in FAMILIES:
            sys.stdout.write(make(name, size, seed))
        case _:
            sys.exit(__doc__)


if __name__ == "__main__":
    main(sys.argv[1:])
