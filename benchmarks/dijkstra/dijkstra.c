/* Shortest paths from eight places in a random graph of n nodes, with a binary heap of small objects. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define UNREACHED 1000000000000000

typedef struct {
    int64_t state;
} Random;

static int64_t below(Random *rng, int64_t bound) {
    rng->state = (rng->state * 1103515245 + 12345) % 2147483648;
    return (rng->state >> 8) % bound;
}

typedef struct {
    int64_t target, length;
} Edge;

typedef struct {
    Edge *items;
    int64_t len, cap;
} Edges;

typedef struct {
    int64_t distance, node;
} Visit;

typedef struct {
    Visit *items;
    int64_t len, cap;
} Heap;

static void add_edge(Edges *edges, Edge edge) {
    if (edges->len == edges->cap) {
        edges->cap = edges->cap ? 2 * edges->cap : 4;
        edges->items = realloc(edges->items, edges->cap * sizeof edge);
    }
    edges->items[edges->len++] = edge;
}

static void swap(Visit *a, Visit *b) {
    Visit kept = *a;
    *a = *b;
    *b = kept;
}

static void push(Heap *heap, Visit item) {
    if (heap->len == heap->cap) heap->items = realloc(heap->items, (heap->cap *= 2) * sizeof item);
    Visit *items = heap->items;
    int64_t child = heap->len++;
    items[child] = item;
    while (child > 0) {
        int64_t parent = (child - 1) / 2;
        if (items[child].distance >= items[parent].distance) break;
        swap(&items[child], &items[parent]);
        child = parent;
    }
}

static Visit pop(Heap *heap) {
    Visit *items = heap->items, smallest = items[0];
    int64_t len = --heap->len, parent = 0;
    items[0] = items[len];
    while (2 * parent + 1 < len) {
        int64_t child = 2 * parent + 1;
        if (child + 1 < len && items[child + 1].distance < items[child].distance) child++;
        if (items[child].distance >= items[parent].distance) break;
        swap(&items[child], &items[parent]);
        parent = child;
    }
    return smallest;
}

static int64_t *shortest_paths(const Edges *graph, int64_t nodes, int64_t source) {
    int64_t *best = malloc(nodes * sizeof *best);
    for (int64_t i = 0; i < nodes; i++) best[i] = UNREACHED;
    best[source] = 0;
    Heap heap = {malloc(8 * sizeof(Visit)), 0, 8};
    push(&heap, (Visit){0, source});
    while (heap.len > 0) {
        Visit visit = pop(&heap);
        if (visit.distance > best[visit.node]) continue;
        const Edges *edges = &graph[visit.node];
        for (int64_t i = 0; i < edges->len; i++) {
            Edge edge = edges->items[i];
            int64_t distance = visit.distance + edge.length;
            if (distance < best[edge.target]) {
                best[edge.target] = distance;
                push(&heap, (Visit){distance, edge.target});
            }
        }
    }
    free(heap.items);
    return best;
}

int main(int argc, char **argv) {
    if (argc < 2) return 2;
    int64_t nodes = atoll(argv[1]);
    Random rng = {42};
    Edges *graph = calloc(nodes, sizeof *graph);
    for (int64_t i = 0; i < 3 * nodes; i++) {
        int64_t a = below(&rng, nodes), b = below(&rng, nodes), length = 1 + below(&rng, 1000);
        add_edge(&graph[a], (Edge){b, length});
        add_edge(&graph[b], (Edge){a, length});
    }
    for (int source = 0; source < 8; source++) {
        int64_t *best = shortest_paths(graph, nodes, source), reached = 0, farthest = 0, total = 0;
        for (int64_t i = 0; i < nodes; i++) {
            if (best[i] == UNREACHED) continue;
            reached++;
            total += best[i];
            if (best[i] > farthest) farthest = best[i];
        }
        printf("from %d: reached %" PRId64 " farthest %" PRId64 " total %" PRId64 "\n", source, reached, farthest,
               total);
        free(best);
    }
    for (int64_t i = 0; i < nodes; i++) free(graph[i].items);
    free(graph);
    return 0;
}
