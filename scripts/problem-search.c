/* A better search than the textbook's. scripts/package-problem puts it into
 * scripts/yardsticks/algorithm1.c, to make the accepted submission.
 *
 * Inner edges use faces in pairs, so each value with an odd number of spare
 * faces needs an outer edge. A board that runs out of either is given up.
 */
static int spare[256]; /* by value: faces of unused pieces that no edge awaits */
static int slack;      /* outer edges left, less the values with an odd count */
static int twin[MAX_PIECES]; /* by piece: the last equal piece before it, or -1 */

static int is_twin(int p, int q) {
    for (int turn = 0; turn < 3; turn++)
        if (!memcmp(piece[p], piece[q] + turn, 3)) return 1;
    return 0;
}

/* Counts a face that opens an edge, or lies outside. Returns 0 on a shortage. */
static int take(unsigned char value, int is_outside) {
    if (is_outside && spare[value] % 2 == 0) slack -= 2;
    spare[value] -= is_outside ? 1 : 2;
    return spare[value] >= 0 && slack >= 0;
}

static int search(int row, int col) {
    if (col > 2 * row) row++, col = 0;
    if (row == rows) return 1;
    for (int p = 0; p < count; p++) {
        /* Of equal pieces, only the first unused one is tried. */
        if (used[p] || (twin[p] >= 0 && !used[twin[p]])) continue;
        for (int turn = 0; turn < 3; turn++) {
            const char *f = piece[p] + turn;
            Faces t = col % 2 ? (Faces){f[1], f[0], f[2]} : (Faces){f[0], f[1], f[2]};
            if (col > 0 && t.left != board[row][col - 1].right) continue;
            if (col % 2 && t.flat != board[row - 1][col - 1].flat) continue;
            if (turn > 0 && f[0] == f[1] && f[1] == f[2]) break;

            unsigned char left = t.left, right = t.right, flat = t.flat;
            int before[] = {spare[left], spare[right], spare[flat], slack};
            board[row][col] = t;
            used[p] = 1;
            if ((col > 0 || take(left, 1)) && take(right, col == 2 * row) &&
                (col % 2 || take(flat, row == rows - 1)) && search(row, col + 1))
                return 1;
            used[p] = 0;
            spare[left] = before[0], spare[right] = before[1], spare[flat] = before[2];
            slack = before[3];
        }
    }
    return 0;
}

static int solve(int row, int col) {
    memset(spare, 0, sizeof spare);
    for (int p = 0; p < count; p++) {
        for (int side = 0; side < 3; side++) spare[(unsigned char)piece[p][side]]++;
        for (twin[p] = p - 1; twin[p] >= 0 && !is_twin(p, twin[p]);) twin[p]--;
    }
    slack = 3 * rows;
    for (int value = 0; value < 256; value++) slack -= spare[value] % 2;
    return search(row, col);
}
