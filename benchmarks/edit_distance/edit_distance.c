/* Compare n pairs of similar strings: edit distance in two rows, and a longest common subsequence in a full table. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    int64_t state;
} Random;

static int64_t below(Random *rng, int64_t bound) {
    rng->state = (rng->state * 1103515245 + 12345) % 2147483648;
    return (rng->state >> 8) % bound;
}

static int64_t min(int64_t a, int64_t b) { return a < b ? a : b; }
static int64_t max(int64_t a, int64_t b) { return a > b ? a : b; }

static int64_t edit_distance(const char *a, const char *b) {
    int64_t n = strlen(a), m = strlen(b);
    int64_t *previous = malloc((m + 1) * sizeof *previous), *current = malloc((m + 1) * sizeof *current);
    for (int64_t j = 0; j <= m; j++) previous[j] = j;
    for (int64_t i = 0; i < n; i++) {
        current[0] = i + 1;
        for (int64_t j = 0; j < m; j++)
            current[j + 1] = min(min(previous[j + 1] + 1, current[j] + 1), previous[j] + (a[i] != b[j]));
        int64_t *swap = previous;
        previous = current;
        current = swap;
    }
    int64_t distance = previous[m];
    free(previous);
    free(current);
    return distance;
}

static char *common_subsequence(const char *a, const char *b) {
    int64_t n = strlen(a), m = strlen(b);
    int64_t (*table)[m + 1] = calloc(n + 1, sizeof *table);
    for (int64_t i = 1; i <= n; i++)
        for (int64_t j = 1; j <= m; j++)
            table[i][j] = a[i - 1] == b[j - 1] ? table[i - 1][j - 1] + 1 : max(table[i - 1][j], table[i][j - 1]);
    int64_t len = table[n][m];
    char *letters = calloc(len + 1, 1);
    for (int64_t i = n, j = m; i > 0 && j > 0;) {
        if (a[i - 1] == b[j - 1]) {
            letters[--len] = a[i - 1];
            i--;
            j--;
        } else if (table[i - 1][j] >= table[i][j - 1]) {
            i--;
        } else {
            j--;
        }
    }
    free(table);
    return letters;
}

static char *mutate(const char *text, Random *rng) {
    char *result = malloc(2 * strlen(text) + 1), *end = result;
    for (; *text; text++) {
        int64_t roll = below(rng, 10);
        if (roll >= 2) *end++ = *text;
        if (roll == 0 || roll == 9) *end++ = "ACGT"[below(rng, 4)];
    }
    *end = '\0';
    return result;
}

int main(int argc, char **argv) {
    if (argc < 2) return 2;
    Random rng = {42};
    int64_t pairs = atoll(argv[1]), distance = 0, shared = 0;
    char *common = calloc(1, 1);
    for (int64_t pair = 0; pair < pairs; pair++) {
        char a[301] = {0};
        for (int64_t i = 0; i < 300; i++) a[i] = "ACGT"[below(&rng, 4)];
        char *b = mutate(a, &rng);
        distance += edit_distance(a, b);
        free(common);
        common = common_subsequence(a, b);
        shared += strlen(common);
        free(b);
    }
    printf("distance %" PRId64 " shared %" PRId64 "\n%.60s\n", distance, shared, common);
    free(common);
    return 0;
}
