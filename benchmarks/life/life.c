/* A module-level script: n generations of Conway's game of life, on a grid whose edges wrap around. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define WIDTH 120
#define HEIGHT 80

typedef int64_t Row[WIDTH];

static Row *grid;

static int64_t neighbours(int64_t row, int64_t column) {
    int64_t count = 0;
    for (int64_t dy = -1; dy <= 1; dy++)
        for (int64_t dx = -1; dx <= 1; dx++)
            if (dy != 0 || dx != 0) count += grid[(row + dy + HEIGHT) % HEIGHT][(column + dx + WIDTH) % WIDTH];
    return count;
}

static int64_t alive(void) {
    int64_t count = 0;
    for (int64_t y = 0; y < HEIGHT; y++)
        for (int64_t x = 0; x < WIDTH; x++) count += grid[y][x];
    return count;
}

int main(int argc, char **argv) {
    if (argc < 2) return 2;
    int64_t generations = atoll(argv[1]), seed = 42, lived = 0;
    grid = calloc(HEIGHT, sizeof *grid);
    for (int64_t y = 0; y < HEIGHT; y++) {
        for (int64_t x = 0; x < WIDTH; x++) {
            seed = (seed * 1103515245 + 12345) % 2147483648;
            if ((seed >> 8) % 3 == 0) grid[y][x] = 1;
        }
    }

    for (int64_t generation = 0; generation < generations; generation++) {
        Row *following = calloc(HEIGHT, sizeof *following);
        for (int64_t y = 0; y < HEIGHT; y++) {
            for (int64_t x = 0; x < WIDTH; x++) {
                int64_t around = neighbours(y, x);
                if (around == 3 || (around == 2 && grid[y][x] == 1)) following[y][x] = 1;
            }
        }
        free(grid);
        grid = following;
        lived += alive();
    }

    printf("alive %" PRId64 " lived %" PRId64 "\n", alive(), lived);
    for (int64_t y = 0; y < 4; y++) {
        for (int64_t x = 0; x < WIDTH; x++) putchar(grid[y][x] == 1 ? '#' : '.');
        putchar('\n');
    }
    free(grid);
    return 0;
}
