/* A loop of n steps. This twin only confirms the result, and is not timed. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    if (argc < 2) return 2;
    int64_t steps = atoll(argv[1]), total = 0;
    for (int64_t i = 0; i < steps; i++) total += i % 7;
    printf("%" PRId64 "\n", total);
    return 0;
}
