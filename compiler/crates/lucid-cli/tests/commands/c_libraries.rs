//! `extern` blocks, on a library that the test builds. `tests/foreign/` has those on the system's own.

use crate::sandbox::{Finish, Sandbox, engines};

const LIBRARY: &str = r#"
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
const char *many(int8_t a, float b, uint16_t c, double d, int32_t e, int64_t f, bool g, uint64_t h, int8_t i, int16_t j,
                 float k, double l, double m, double n, double o, double p, double q, float r, uint8_t s, double t) {
    static char text[200];
    sprintf(text, "%d %g %d %g %d %lld %d %llu %d %d %g %g %g %g %g %g %g %g %d %g", a, b, c, d, e, (long long)f, g,
            (unsigned long long)h, i, j, k, l, m, n, o, p, q, r, s, t);
    return text;
}
int8_t low(int32_t a) { return (int8_t)a; }
bool is_odd(int32_t a) { return a % 2; }
void add(int16_t *to, const int16_t *a, float *b, int32_t count) {
    while (count--) to[count] += a[count], b[count] /= 2;
}
bool is_null(const void *pointer) { return pointer == NULL; }
const char *latin(void) { return "\xe9"; }
"#;

const PROGRAM: &str = r#"
extern "./libown.so":
    def many(a: int8, b: float32, c: uint16, d: float, e: int32, f: int64, g: bool, h: uint64, i: int8, j: int16,
             k: float32, l: float, m: float, n: float, o: float, p: float, q: float, r: float32, s: uint8,
             t: float) -> str
    def low(a: int32) -> int8
    def is_odd(a: int32) -> bool
extern "own":
    def add(to: list[int16], a: ~list[int16], b: list[float32], count: int32)
    def is_null(text: str | none) -> bool
    def latin() -> str

print(many(-1, 0.5, 65535, 1.5, -7, -9000000000, true, 18446744073709551615, -2, -3,
           2.5, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.5, 255, 10.0))
print(low(511), is_odd(3), is_odd(4), is_null(none), is_null(""))
numbers: list[int16] = [1, -2, 3, -4, 5]
halves: list[float32] = [1.0, 2.0, 3.0, 4.0, 5.0]
for _ in range(3):
    before = numbers[1]
    add(numbers, numbers, halves, 5)
    print(before, numbers[1], end=" ")
print(numbers, halves)
try:
    print(latin())
except UnicodeDecodeError:
    print("not UTF-8")
"#;

#[test]
fn every_type_reaches_its_register_or_its_place_on_the_stack() {
    let sandbox = Sandbox::with(&[("own.c", LIBRARY), ("main.lucid", PROGRAM)]);
    sandbox.command("cc").args(["-O2", "-shared", "-fPIC", "own.c", "-o", "libown.so"]).finish().prints("");
    let expected = "-1 0.5 65535 1.5 -7 -9000000000 1 18446744073709551615 -2 -3 2.5 3 4 5 6 7 8 9.5 255 10\n\
        -1 true false true false\n-2 -4 -4 -8 -8 -16 [8, -16, 24, -32, 40] [0.125, 0.25, 0.375, 0.5, 0.625]\nnot UTF-8\n";
    for engine in engines() {
        sandbox.lucid(engine).arg("main.lucid").env("LD_LIBRARY_PATH", ".").finish().prints(expected);
    }
}

#[test]
fn what_is_missing_is_named_before_anything_runs_or_else_at_the_call() {
    let cases =
        [("no \\\"such\\\" $(one)", "E0095", "`no \"such\" $(one)`"), ("m", "E0096", "`m` has no function `cosine`")];
    for (library, code, words) in cases {
        let source = format!("extern \"{library}\":\n    def cosine(x: float) -> float\nprint(cosine(1.0))\n");
        let sandbox = Sandbox::with(&[("main.lucid", &source)]);
        for command in engines().into_iter().chain([&["build"][..], &["build", "--python"]]) {
            let done = sandbox.lucid(command).arg("main.lucid").finish();
            done.fails(1, &format!("error[{code}]"));
            done.fails(1, words);
        }
        // Neither of these need run where it is built.
        sandbox.lucid(&["build", "--bytecode", "main.lucid"]).finish().prints("");
        sandbox.lucid(&["build", "--cc", "cc", "main.lucid"]).finish().prints("");
        for done in [sandbox.lucid(&["run", "main.lcb"]).finish(), sandbox.execute("main")] {
            done.fails(1, &format!("main.lucid:3: OSError: {code}: "));
            done.fails(1, words);
        }
    }
}
