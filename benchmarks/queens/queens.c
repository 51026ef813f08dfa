/* Count the ways to place queens on boards of up to n squares a side: backtracking in nested functions. */
#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    int64_t size;
    bool *columns, *rising, *falling;
    int64_t *placed, *first, first_len;
} Board;

static bool is_free(const Board *b, int64_t row, int64_t column) {
    return !(b->columns[column] || b->rising[row + column] || b->falling[row - column + b->size - 1]);
}

static void mark(Board *b, int64_t row, int64_t column, bool taken) {
    b->columns[column] = taken;
    b->rising[row + column] = taken;
    b->falling[row - column + b->size - 1] = taken;
}

static int64_t place(Board *b, int64_t row) {
    if (row == b->size) {
        if (b->first_len == 0) {
            memcpy(b->first, b->placed, row * sizeof *b->first);
            b->first_len = row;
        }
        return 1;
    }
    int64_t found = 0;
    for (int64_t column = 0; column < b->size; column++) {
        if (is_free(b, row, column)) {
            mark(b, row, column, true);
            b->placed[row] = column;
            found += place(b, row + 1);
            mark(b, row, column, false);
        }
    }
    return found;
}

static void solve(int64_t size) {
    Board b = {
        .size = size,
        .columns = calloc(size, sizeof(bool)),
        .rising = calloc(2 * size - 1, sizeof(bool)),
        .falling = calloc(2 * size - 1, sizeof(bool)),
        .placed = calloc(size, sizeof(int64_t)),
        .first = calloc(size, sizeof(int64_t)),
    };
    printf("%" PRId64 ": %" PRId64 " solutions, first [", size, place(&b, 0));
    for (int64_t i = 0; i < b.first_len; i++) printf("%s%" PRId64, i > 0 ? ", " : "", b.first[i]);
    puts("]");
    free(b.columns);
    free(b.rising);
    free(b.falling);
    free(b.placed);
    free(b.first);
}

int main(int argc, char **argv) {
    if (argc < 2) return 2;
    for (int64_t size = 4, largest = atoll(argv[1]); size <= largest; size++) solve(size);
    return 0;
}
