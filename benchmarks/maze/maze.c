/* Breadth-first search through n random mazes, which are lists of strings, with a queue of coordinates. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define SIZE 200

typedef struct {
    int64_t y, x;
} Point;

static const Point STEPS[] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};

typedef struct {
    int64_t state;
} Random;

static int64_t below(Random *rng, int64_t bound) {
    rng->state = (rng->state * 1103515245 + 12345) % 2147483648;
    return (rng->state >> 8) % bound;
}

static char *make_maze(Random *rng) {
    char *maze = malloc(SIZE * SIZE);
    for (int64_t i = 0; i < SIZE * SIZE; i++) maze[i] = below(rng, 100) < 28 ? '#' : '.';
    return maze;
}

static int64_t *distances(const char *maze, int64_t height, int64_t width, Point start) {
    int64_t *distance = malloc(height * width * sizeof *distance), head = 0, tail = 0;
    for (int64_t i = 0; i < height * width; i++) distance[i] = -1;
    distance[start.y * width + start.x] = 0;
    Point *queue = malloc(height * width * sizeof *queue);
    queue[tail++] = start;
    while (head < tail) {
        Point here = queue[head++];
        for (int step = 0; step < 4; step++) {
            int64_t ny = here.y + STEPS[step].y, nx = here.x + STEPS[step].x, next = ny * width + nx;
            if (0 <= ny && ny < height && 0 <= nx && nx < width && maze[next] != '#' && distance[next] < 0) {
                distance[next] = distance[here.y * width + here.x] + 1;
                queue[tail++] = (Point){ny, nx};
            }
        }
    }
    free(queue);
    return distance;
}

int main(int argc, char **argv) {
    if (argc < 2) return 2;
    Random rng = {42};
    int64_t mazes = atoll(argv[1]), reached = 0, farthest = 0;
    for (int64_t m = 0; m < mazes; m++) {
        char *maze = make_maze(&rng);
        for (int search = 0; search < 4; search++) {
            int64_t y = below(&rng, SIZE), x = below(&rng, SIZE), most = -1;
            int64_t *distance = distances(maze, SIZE, SIZE, (Point){y, x});
            for (int64_t i = 0; i < SIZE * SIZE; i++) reached += distance[i] >= 0;
            for (int64_t i = 0; i < SIZE * SIZE; i++)
                if (distance[i] > most) most = distance[i];
            farthest += most;
            free(distance);
        }
        free(maze);
    }
    printf("reached %" PRId64 " farthest %" PRId64 "\n", reached, farthest);
    return 0;
}
