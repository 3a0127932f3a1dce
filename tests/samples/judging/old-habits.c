/* Four habits that GCC 12 accepts and GCC 15 refuses by default. */
typedef enum { false, true } bool;
int doubled();
int corner(int **grid) { return grid != 0; }
int habits(void) {
    int grid[3][3];
    return doubled(corner(grid)) + defined_below(true);
}
int doubled(int number) { return 2 * number; }
int defined_below(int number) { return number; }
