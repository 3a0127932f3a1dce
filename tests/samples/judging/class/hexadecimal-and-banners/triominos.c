/* A right backtracker that reads values up to F only, prints banners, echoes the pieces, and has
 * its own wording of "no". */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int faces[100][3], board[100][3], used[100], count;

static int read_values(const char *line, int *values) {
    int n = 0;
    for (; *line; line++) {
        if (*line >= '0' && *line <= '9') values[n++] = *line - '0';
        if (*line >= 'A' && *line <= 'F') values[n++] = *line - 'A' + 10;
        if (*line > 'F' && *line <= 'Z') abort();
    }
    return n;
}

static int fill(int row, int col) {
    if (col > 2 * row) row++, col = 0;
    int cell = row * row + col;
    if (cell == count) return 1;
    for (int piece = count - 1; piece >= 0; piece--) {
        for (int turn = 0; turn < 3 && !used[piece]; turn++) {
            int *laid = board[cell];
            laid[col % 2] = faces[piece][turn];
            laid[1 - col % 2] = faces[piece][(turn + 1) % 3];
            laid[2] = faces[piece][(turn + 2) % 3];
            if (col > 0 && laid[0] != board[cell - 1][1]) continue;
            if (col % 2 && laid[2] != board[cell - 2 * row][2]) continue;
            used[piece] = 1;
            if (fill(row, col + 1)) return 1;
            used[piece] = 0;
        }
    }
    return 0;
}

int main(void) {
    char top[999], middle[999], bottom[999];
    int sides[200], bases[100];
    puts("*** Jeu des triominos ***");
    while (fgets(top, sizeof top, stdin)) {
        if (!strchr(top, '^')) continue;
        fgets(middle, sizeof middle, stdin);
        fgets(bottom, sizeof bottom, stdin);
        read_values(middle, sides);
        count = read_values(bottom, bases);
        for (int i = 0; i < count; i++) {
            faces[i][0] = sides[2 * i], faces[i][1] = sides[2 * i + 1], faces[i][2] = bases[i];
            used[i] = 0;
        }
        printf("Voici vos triominos :\n%s%s%s\nResultat :\n", top, middle, bottom);
        if (!fill(0, 0)) {
            puts("Aucune solution n'a ete trouvee !");
            continue;
        }
        for (int row = 0; row * row < count; row++) {
            int(*cells)[3] = board + row * row;
            printf("  ^");
            for (int i = 0; i < row; i++) printf("  %X  ^", cells[2 * i + 1][2]);
            printf("\n ");
            for (int i = 0; i <= 2 * row; i++) printf("%X %X", cells[i][0], cells[i][1]);
            printf("\n");
            for (int i = 0; i <= row; i++) printf("/_%X_\\ ", cells[2 * i][2]);
            printf("\n");
        }
    }
    return 0;
}
