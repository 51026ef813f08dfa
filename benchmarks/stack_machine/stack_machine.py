"""A bytecode interpreter in a class. Its program counts the primes below n by trial division."""
import sys

PUSH = 0
LOAD = 1
STORE = 2
ADD = 3
MULTIPLY = 4
REMAINDER = 5
LESS = 6
JUMP = 7
JUMP_IF_ZERO = 8
HALT = 9


class Machine:
    def __init__(self, code: list[int], variables: list[int]) -> None:
        self.code = code
        self.variables = variables
        self.stack: list[int] = []
        self.pc = 0
        self.steps = 0

    def fetch(self) -> int:
        word = self.code[self.pc]
        self.pc += 1
        return word

    def push(self, value: int) -> None:
        self.stack.append(value)

    def pop(self) -> int:
        return self.stack.pop()

    def run(self) -> int:
        while True:
            op = self.fetch()
            self.steps += 1
            if op == PUSH:
                self.push(self.fetch())
            elif op == LOAD:
                self.push(self.variables[self.fetch()])
            elif op == STORE:
                self.variables[self.fetch()] = self.pop()
            elif op == ADD:
                self.push(self.pop() + self.pop())
            elif op == MULTIPLY:
                self.push(self.pop() * self.pop())
            elif op == REMAINDER:
                right = self.pop()
                self.push(self.pop() % right)
            elif op == LESS:
                right = self.pop()
                self.push(1 if self.pop() < right else 0)
            elif op == JUMP:
                self.pc = self.fetch()
            elif op == JUMP_IF_ZERO:
                target = self.fetch()
                if self.pop() == 0:
                    self.pc = target
            elif op == HALT:
                return self.pop()
            else:
                raise ValueError(f"unknown opcode {op}")


def main() -> None:
    limit, number, divisor, primes = 0, 1, 2, 3
    code = [
        PUSH, 2, STORE, number,
        LOAD, number, LOAD, limit, LESS, JUMP_IF_ZERO, 59,  # 4: the next number
        PUSH, 2, STORE, divisor,
        LOAD, number, LOAD, divisor, LOAD, divisor, MULTIPLY, LESS, JUMP_IF_ZERO, 34,  # 15: the next divisor
        LOAD, primes, PUSH, 1, ADD, STORE, primes, JUMP, 50,
        LOAD, number, LOAD, divisor, REMAINDER, JUMP_IF_ZERO, 50,  # 34: try the divisor
        LOAD, divisor, PUSH, 1, ADD, STORE, divisor, JUMP, 15,
        LOAD, number, PUSH, 1, ADD, STORE, number, JUMP, 4,  # 50: done with the number
        LOAD, primes, HALT,  # 59
    ]
    machine = Machine(code, [int(sys.argv[1]), 0, 0, 0])
    result = machine.run()
    print(f"primes {result} steps {machine.steps}")


if __name__ == "__main__":
    main()
