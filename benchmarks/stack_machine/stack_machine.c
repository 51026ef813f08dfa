/* A bytecode interpreter in a class. Its program counts the primes below n by trial division. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { PUSH, LOAD, STORE, ADD, MULTIPLY, REMAINDER, LESS, JUMP, JUMP_IF_ZERO, HALT };

typedef struct {
    int64_t *code, *variables;
    int64_t *stack, depth, capacity;
    int64_t pc, steps;
} Machine;

static int64_t fetch(Machine *m) { return m->code[m->pc++]; }

static void push(Machine *m, int64_t value) {
    if (m->depth == m->capacity) m->stack = realloc(m->stack, (m->capacity *= 2) * sizeof *m->stack);
    m->stack[m->depth++] = value;
}

static int64_t pop(Machine *m) { return m->stack[--m->depth]; }

static int64_t run(Machine *m) {
    for (;;) {
        int64_t op = fetch(m), right, target;
        m->steps++;
        switch (op) {
        case PUSH:
            push(m, fetch(m));
            break;
        case LOAD:
            push(m, m->variables[fetch(m)]);
            break;
        case STORE:
            right = pop(m);
            m->variables[fetch(m)] = right;
            break;
        case ADD:
            right = pop(m);
            push(m, pop(m) + right);
            break;
        case MULTIPLY:
            right = pop(m);
            push(m, pop(m) * right);
            break;
        case REMAINDER:
            right = pop(m);
            push(m, pop(m) % right);
            break;
        case LESS:
            right = pop(m);
            push(m, pop(m) < right);
            break;
        case JUMP:
            m->pc = fetch(m);
            break;
        case JUMP_IF_ZERO:
            target = fetch(m);
            if (pop(m) == 0) m->pc = target;
            break;
        case HALT:
            return pop(m);
        default:
            fprintf(stderr, "unknown opcode %" PRId64 "\n", op);
            exit(1);
        }
    }
}

int main(int argc, char **argv) {
    if (argc < 2) return 2;
    enum { LIMIT, NUMBER, DIVISOR, PRIMES };
    int64_t code[] = {
        PUSH, 2, STORE, NUMBER,
        LOAD, NUMBER, LOAD, LIMIT, LESS, JUMP_IF_ZERO, 59, /* 4: the next number */
        PUSH, 2, STORE, DIVISOR,
        LOAD, NUMBER, LOAD, DIVISOR, LOAD, DIVISOR, MULTIPLY, LESS, JUMP_IF_ZERO, 34, /* 15: the next divisor */
        LOAD, PRIMES, PUSH, 1, ADD, STORE, PRIMES, JUMP, 50,
        LOAD, NUMBER, LOAD, DIVISOR, REMAINDER, JUMP_IF_ZERO, 50, /* 34: try the divisor */
        LOAD, DIVISOR, PUSH, 1, ADD, STORE, DIVISOR, JUMP, 15,
        LOAD, NUMBER, PUSH, 1, ADD, STORE, NUMBER, JUMP, 4, /* 50: done with the number */
        LOAD, PRIMES, HALT, /* 59 */
    };
    int64_t variables[] = {atoll(argv[1]), 0, 0, 0};
    Machine machine = {.code = code, .variables = variables, .stack = malloc(8 * sizeof(int64_t)), .capacity = 8};
    int64_t result = run(&machine);
    printf("primes %" PRId64 " steps %" PRId64 "\n", result, machine.steps);
    free(machine.stack);
    return 0;
}
