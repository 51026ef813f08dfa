/* n steps of a weight on a spring, whose state is four doubles that change in place. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    if (argc < 2) return 2;
    double x = 1.0, y = 0.0, vx = 0.0, vy = 0.5, dt = 0.001;
    for (int64_t step = 0, steps = atoll(argv[1]); step < steps; step++) {
        vx -= x * dt;
        vy -= 2.0 * y * dt;
        x += vx * dt;
        y += vy * dt;
    }
    printf("%.9f %.9f %.9f %.9f\n", x, y, vx, vy);
    return 0;
}
