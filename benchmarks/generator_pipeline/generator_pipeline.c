/* n numbers are made, filtered, mapped and summed in one plain loop. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    if (argc < 2) return 2;
    int64_t count = atoll(argv[1]), state = 42, total = 0;
    for (int64_t i = 0; i < count; i++) {
        state = (state * 1103515245 + 12345) % 2147483648;
        int64_t value = state >> 8;
        if (value % 17 == 0) continue;
        int64_t error = value % 1000 - 500;
        total += error * error;
    }
    printf("%" PRId64 "\n", total);
    return 0;
}
