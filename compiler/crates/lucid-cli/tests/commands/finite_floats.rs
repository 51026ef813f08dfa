//! `--finite-floats`.

use crate::sandbox::{Finish, Sandbox, engines};

const NOT_FINITE: [&str; 18] = [
    "big * 10.0",
    "big + big",
    "-big - big",
    "1.0 / zero",
    "zero / zero",
    "1 / int(zero)",
    "1.0 // zero",
    "1.0 % zero",
    "big ** 2",
    "float.inf + 1.0",
    "math.sqrt(-1.0)",
    "math.log(zero)",
    "math.exp(1000.0)",
    "math.hypot(big, big, big, big)",
    "math.gamma(200.0)",
    "sum([big, big])",
    "float(float32(1e30) * float32(1e30))",
    "(complex(big, big) * complex(big, big)).imag",
];

/// Naming an infinity is not arithmetic, and neither is a step inside the library.
const STILL_ALLOWED: &str = "\
best = float.inf
print(min(best, 1.0), -best, abs(-best), float('nan'), best > big, math.isclose(best, best), math.isclose(big, -big))
print(math.hypot(big, 1.0), 1.0 / best, math.lgamma(1000.0) > 0.0, f'{best:%}', round(big, 2), math.ulp(best))
";

#[test]
fn arithmetic_raises_where_it_would_leave_the_finite_floats() {
    let attempt = |it| format!("try:\n    print({it})\nexcept FloatingPointError:\n    print('raised')\n");
    let attempts = NOT_FINITE.map(attempt).concat();
    let program = format!("import math\nbig, zero = 1e308, 0.0\n{attempts}{STILL_ALLOWED}");
    let sandbox = Sandbox::with(&[("floats.lucid", &program)]);
    let plain = sandbox.lucid(&["run", "floats.lucid"]).finish().output;
    let lines: Vec<_> = plain.split_inclusive('\n').collect();
    let (unchecked, allowed) = lines.split_at(NOT_FINITE.len());
    assert!(unchecked.iter().all(|line| ["inf\n", "-inf\n", "nan\n"].contains(line)), "{plain}");
    let expected = "raised\n".repeat(NOT_FINITE.len()) + &allowed.concat();
    for engine in engines() {
        sandbox.lucid(engine).args(["--finite-floats", "floats.lucid"]).finish().prints(&expected);
    }
}

#[test]
fn a_build_keeps_the_setting_and_the_error_has_its_line() {
    let sandbox = Sandbox::with(&[("grow.lucid", "x = 2.0\nwhile true:\n    x *= x\n")]);
    let error = "grow.lucid:3: FloatingPointError: the result is inf";
    sandbox.lucid(&["build", "--finite-floats", "grow.lucid"]).finish().prints("");
    sandbox.execute("grow").fails(1, error);
    sandbox.lucid(&["build", "--finite-floats", "--bytecode", "grow.lucid"]).finish().prints("");
    sandbox.lucid(&["run", "grow.lcb"]).finish().fails(1, error);
}
