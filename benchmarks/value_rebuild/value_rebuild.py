"""n steps of a weight on a spring, whose immutable state of four floats is rebuilt at each one."""
import sys


class State:
    def __init__(self, x: float, y: float, vx: float, vy: float) -> None:
        self.x = x
        self.y = y
        self.vx = vx
        self.vy = vy

    def advanced(self, dt: float) -> "State":
        vx = self.vx - self.x * dt
        vy = self.vy - 2.0 * self.y * dt
        return State(self.x + vx * dt, self.y + vy * dt, vx, vy)


def main() -> None:
    state = State(1.0, 0.0, 0.0, 0.5)
    for _ in range(int(sys.argv[1])):
        state = state.advanced(0.001)
    print(f"{state.x:.9f} {state.y:.9f} {state.vx:.9f} {state.vy:.9f}")


if __name__ == "__main__":
    main()
