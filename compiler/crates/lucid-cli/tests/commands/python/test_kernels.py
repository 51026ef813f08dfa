"""Runs in a fresh virtual environment that holds only the wheels of `kernels` and `threaded`."""

import array
import collections
import contextlib
import dataclasses
import inspect
import io
import json
import pickle
import random
import resource
import subprocess
import sys
import threading
import time
import unittest
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import kernels as k
import threaded

SCALARS = (1.5, True, "한\0😀", b"\0\xff", None, 255, -(2**63), 2**64 - 1, 0.5)


class Case(unittest.TestCase):
    def refuses(self, words, function, *arguments, **keywords):
        with self.assertRaises(TypeError) as caught:
            function(*arguments, **keywords)
        self.assertIn(words, str(caught.exception))


class Functions(Case):
    def test_keywords_and_defaults(self):
        self.assertEqual([k.less(5, 1), k.less(5, b=1.0), k.less(a=5, b=1.0), k.less(b=1.0, a=5), k.less(6)], [4] * 5)
        self.assertEqual([k.options(1, d=True) for _ in "12"], ["1 é [] [1] true"] * 2)
        self.assertEqual(k.options(1, "x", 2, 3.5, c=[7], d=False), "1 x [2.0, 3.5] [7, 1] false")
        self.assertEqual(k.optional_sizes(), "3 1.5")
        self.assertEqual([k.두배(값=4), k.두배(**json.loads('{"값": 4}'))], [8, 8])

    def test_texts_of_every_size_among_other_scalars(self):
        for size in *range(40), *range(1800, 4200, 7), 1 << 21, 3:
            text = "é" * (size % 2) + "x" * size
            self.assertEqual(k.label(text), f"{text}.-1")
            self.assertEqual(k.label(text, True, end=text, step=size), f"{text.upper()}{text}{size}")
        self.assertEqual(k.label("a", step=2), "a.2")
        self.refuses("argument 'end' holds a lone surrogate", k.label, "", False, "\ud800")
        self.refuses("argument 'is_loud' must be bool, not int", k.label, "", 1)
        self.refuses("missing required argument 'text'", k.label)

    def test_wrong_calls_name_the_parameter(self):
        self.refuses("add() missing required argument 'b'", k.add, 1)
        self.refuses("multiple values for argument 'a'", k.add, 1, a=2)
        self.refuses("unexpected keyword argument 'c'", k.add, 1, 2, c=3)
        self.refuses("at most 2 positional arguments (3 given)", k.add, 1, 2, 3)
        self.refuses("argument 'a' only by position", k.options, a=1, d=True)

    def test_signatures_and_docstrings(self):
        self.assertEqual(k.__doc__, "Functions for the tests of extension modules.")
        self.assertEqual(k.add.__doc__, 'Adds two numbers.\n\nOf "any" size \\ 크기.')
        self.assertEqual(str(inspect.signature(k.options)), "(a, /, b='é', *rest, c=Ellipsis, d)")
        self.assertEqual((str(inspect.signature(k.lowest)), k.lowest()), ("(a=-128, b=-0.0)", "-128 true -0.0"))
        self.assertEqual(k.Shape.__doc__, "Something with an area.")

    def test_it_is_imported_and_not_run(self):
        self.assertEqual(k.module_name(), "kernels")
        self.assertFalse(hasattr(k, "_calls"))

    def test_decorated_and_extern_functions(self):
        self.assertEqual(k.fibonacci(100), 354224848179261915075)
        self.assertEqual(k.ldexp(1.5, 3), 12.0)

    def test_output_goes_to_pythons_stream(self):
        with contextlib.redirect_stdout(io.StringIO()) as output:
            k.greet("한" * 50000)
        self.assertEqual(output.getvalue(), f"hello, {'한' * 50000}\nagain")

    def test_what_that_stream_raises_comes_through(self):
        class Interrupted(io.StringIO):
            def write(self, text):
                raise KeyboardInterrupt

        with contextlib.redirect_stdout(Interrupted()):
            self.assertRaises(KeyboardInterrupt, k.greet, "")

    def test_pickling_by_name(self):
        self.assertIs(pickle.loads(pickle.dumps(k.add)), k.add)
        for value in k.doubled(k.Disc("d")), k.scalars(*SCALARS):
            self.assertEqual(pickle.loads(pickle.dumps(value)), value)
        with ProcessPoolExecutor(2) as pool:
            self.assertEqual(list(pool.map(k.add, [1, 2], [10, 20])), [11, 22])
            self.assertEqual(pool.submit(k.checked, -2).exception().size, -2)
            self.assertIsInstance(pool.submit(k.fail, 4).exception(), json.JSONDecodeError)


class Values(Case):
    def test_ints_of_any_size(self):
        edges = [sign * 2**power + step for sign in (1, -1) for power in (0, 62, 63, 64, 50000) for step in (-1, 0, 1)]
        self.assertTrue(all(k.add(a, b) == a + b for a in edges for b in edges))

    def test_scalars(self):
        result = k.scalars(*SCALARS)
        self.assertEqual((result, result.c), (SCALARS, SCALARS[2]))
        self.assertEqual(list(map(type, result)), list(map(type, SCALARS)))

    def test_complex_numbers(self):
        self.assertEqual(repr(k.squares([1 + 2j, 3, 0.5], 2j)), "[(-3+4j), (9+0j), (0.25+0j), 2j]")
        self.assertEqual(repr(k.squares([], 2.0)), "[2.0]")
        self.refuses("at numbers[0], must be complex, not str", k.squares, ["1"], 0.0)

    def test_wrong_scalars(self):
        wrong = ["1", 1, b"", "", 0, 256, 2**63, -1, None]
        for position, name in enumerate("abcdefghi"):
            arguments = [*SCALARS[:position], wrong[position], *SCALARS[position + 1 :]]
            self.refuses(f"scalars() argument '{name}' ", k.scalars, *arguments)
        self.refuses("argument 'a' must be int, not bool", k.add, True, 1)
        self.refuses("argument 'b' must be int, not float", k.add, 1, 1.0)
        self.refuses("argument 'name' holds a lone surrogate", k.greet, "\ud800")
        self.assertRaises(OverflowError, k.small, [128])

    def test_nested_unions(self):
        value = {"a": [1, 2.0, None, True, {"b": [[], {}, "c", 10**30]}]}
        self.assertEqual(repr(k.same_json(value)), repr(value))
        self.refuses("at value['a'][1], must be ", k.same_json, {"a": [1, {2}]})
        self.assertEqual(k.depth([1, [2, [3]]]), 3)

    def test_a_union_takes_the_exact_alternative_first(self):
        values = [1, 1.0, [1], ["a"], (1, 2), k.Point(1, 2), None]
        expected = ["1", "1.0", "[1]", "['a']", "[1, 2]", "Point(x=1, y=2)", "none"]
        self.assertEqual(list(map(k.which, values)), expected)
        self.refuses("argument 'value' must be ", k.which, "text")

    def test_literals(self):
        self.assertEqual([k.mode("write"), k.mode(0)], ["write", 0])
        self.refuses("argument 'name' must be ", k.mode, "append")
        self.refuses("not 'append'", k.mode, "append")
        self.refuses("argument 'name'", k.mode, False)

    def test_keys(self):
        points = {k.Point(1, 2)}
        self.assertEqual(k.index(points, {(7, "a"): {1, 2}}), {(7, 2): frozenset(points)})
        self.refuses("at table[key].y, must be str, not int", k.index, set(), {(7, 8): set()})

    def test_classes(self):
        shape = k.doubled(k.Disc("d", radius=2))
        self.assertEqual(shape, k.Pair("two", k.Disc("d", 2.0), k.Disc("d", 2.0)))
        self.assertIsInstance(shape, k.Shape)
        self.assertEqual(k.area(shape), 8.0)
        self.assertEqual(k.boxed(k.Box(1)), k.Box([1]))
        self.assertEqual(repr(k.Basket()), "Basket(owner='nobody', items=[])")
        self.refuses("at shape.right.radius, must be float, not str", k.area, k.Pair("", shape, k.Disc("", "1")))
        self.refuses("argument 'shape' must be Shape, not Point", k.area, k.Point(1, 2))

    def test_a_programs_own_class_of_the_same_name(self):
        self.assertEqual(k.area(dataclasses.make_dataclass("Disc", ["name", "radius"])("own", 3)), 9.0)
        self.refuses("at shape.radius, is missing", k.area, dataclasses.make_dataclass("Disc", ["name"])("own"))

    def test_cycles_cannot_be_copied(self):
        loop = []
        loop.append(loop)
        self.addCleanup(sys.setrecursionlimit, sys.getrecursionlimit())
        for limit in 200, 10**8:
            sys.setrecursionlimit(limit)
            self.assertRaises(RecursionError, k.depth, loop)
        self.assertRaises(RecursionError, k.ring)

    def test_buffers(self):
        for code in "bBhHiIlLqQfd":
            self.assertEqual(k.total(array.array(code, [1, 2, 100])), 103.0)
        self.assertEqual(k.integers(memoryview(array.array("h", [-1, 2, -3, 4]))[::-2]), [4, 2])
        self.assertEqual(k.integers(array.array("Q", [2**64 - 1])), [2**64 - 1])
        self.assertEqual(k.same_json([array.array("Q", [2**64 - 1, 1])]), [[2**64 - 1, 1]])
        self.refuses("at numbers[1], is out of the range of int8", k.small, array.array("i", [1, 300]))
        self.refuses("at numbers[0], must be int, not float", k.integers, array.array("d", [1]))


class Changes(Case):
    def test_lists(self):
        numbers, rows = [5], [[1.0], [2.0]]
        k.grow(numbers)
        k.shift(numbers, 2**70)
        k.negate_rows(rows)
        self.assertEqual((numbers, rows), ([2**70 + 5, 2**70 + 1], [[-1.0], [-2.0]]))

    def test_one_object_given_twice_may_be_changed_through_one_name(self):
        numbers = [1]
        k.move_last(numbers, numbers, keeps=True)
        self.refuses("'source' and 'target', but they are one object", k.move_last, numbers, numbers, keeps=False)
        self.assertEqual(numbers, [1, 1])

    def test_they_stand_after_an_exception(self):
        numbers = []
        self.assertRaises(AssertionError, k.grow, numbers, fails=True)
        self.assertEqual(numbers, [0])

    def test_other_containers_and_objects(self):
        arguments = collections.Counter(old=2), {0}, bytearray(b"a"), k.Basket("Ada")
        k.fill(*arguments)
        self.assertEqual(arguments, ({"old": 2, "new": 1}, {0, 1}, b"a!", k.Basket("Ada", ["pear"])))

    def test_buffers(self):
        floats, shorts = array.array("f", [1, 2, 3]), array.array("h", [1, -2])
        k.scale(memoryview(floats)[::2], 0.5)
        k.shift(shorts, -5)
        self.assertEqual((list(floats), list(shorts)), ([0.5, 2, 1.5], [-4, -7]))
        self.refuses("cannot change its length", k.grow, shorts)
        self.refuses("cannot hold the new values", k.shift, shorts, 2**15 + 9)
        self.refuses("cannot hold the new values", k.scale, shorts, 0.3)

    def test_what_cannot_change_may_be_passed_until_it_would(self):
        for frozen in (1, 2), b"\1\2":
            k.shift(frozen, 0)
            self.refuses("shift() changed argument 'numbers', but this ", k.shift, frozen, 1)


class Errors(Case):
    def caught(self, kind, function, *arguments):
        with self.assertRaises(kind) as caught:
            function(*arguments)
        return caught.exception

    def test_returned_errors(self):
        self.assertEqual(k.checked(3), 3)
        self.assertEqual(repr(self.caught(ValueError, k.checked, 0)), "ValueError('empty')")
        self.assertEqual(self.caught(k.SizeError, k.checked, -4).size, -4)
        missing = self.caught(FileNotFoundError, k.fail, 2)
        self.assertEqual((missing.errno, missing.filename), (2, "no such file"))
        self.caught(json.JSONDecodeError, k.fail, 4)

    def test_raised_exceptions(self):
        own = self.caught(ValueError, k.fail, 0)
        self.assertEqual((type(own), str(own), own.amount), (k.Overdrawn, "too much", 5))
        self.assertRegex(own.__notes__[0], r"^raised at kernels.lucid:\d+ in fail$")
        self.assertEqual(self.caught(KeyError, k.fail, 1).args, ("b",))
        self.assertEqual(self.caught(SystemExit, k.fail, 3).code, 3)
        self.assertIn("0xff", str(self.caught(UnicodeError, k.fail, 5)))
        self.caught(ZeroDivisionError, k.fail, 6)

    def test_a_file_that_is_left_open_is_flushed(self):
        k.save("saved.txt")
        with open("saved.txt") as saved:
            self.assertEqual(saved.read(), "text")
        self.assertIn("No space left", str(self.caught(OSError, k.save, "/dev/full")))
        k.save("saved.txt")

    def test_the_stack_is_deep_but_not_endless(self):
        threading.stack_size(256 << 10)
        with ThreadPoolExecutor(1) as small:
            self.assertEqual(small.submit(k.descend, 100_000).result(), 100_000)
            self.assertIsInstance(small.submit(k.descend, -1).exception(), RecursionError)
        threading.stack_size(0)
        self.assertEqual(k.descend(3), 3)

    def test_module_variables_outlast_an_overflow(self):
        before = k.log_and_descend(1)
        self.caught(RecursionError, k.log_and_descend, -1)
        self.assertEqual(k.log_and_descend(1), before + 2)

    def test_exhausted_memory_is_given_back(self):
        self.caught(MemoryError, k.absurd)
        script = """if True:
            import resource
            resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
            import kernels
            for _ in range(3):
                try:
                    kernels.hoard(1000)
                except MemoryError:
                    print(kernels.hoard(5), len(bytes(500 << 20)) >> 20)
        """
        done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
        self.assertEqual((done.stdout, done.stderr), ("5 500\n" * 3, ""))


class Threads(Case):
    def test_calls_overlap(self):
        """Were it otherwise, this thread could not run until the other call had ended."""
        for function in k.nap, k.spin:
            with ThreadPoolExecutor(1) as pool:
                other = pool.submit(function, 1.5)
                time.sleep(0.05)
                self.assertEqual((k.nap(0.0), k.count_call() > 0, other.done()), (9, True, False))

    def test_one_lock_guards_the_variables(self):
        before = k.count_call()
        with ThreadPoolExecutor(8) as pool:
            counts = sorted(pool.map(k.count_call, [0.0005] * 200))
        self.assertEqual(counts, list(range(before + 1, before + 201)))

    def test_random_is_one_of_them(self):
        generator = random.Random(1)
        with ThreadPoolExecutor(2) as pool:
            self.assertEqual([k.draw(), pool.submit(k.draw).result()], [generator.random(), generator.random()])

    def test_threads_of_its_own(self):
        self.assertRaises(RecursionError, threaded.overflow_in_a_thread)
        with ThreadPoolExecutor(3) as pool:
            self.assertEqual(list(pool.map(threaded.squares, [[1, 2, 3]] * 9)), [[101, 104, 109]] * 9)
        with contextlib.redirect_stdout(io.StringIO()) as output:
            self.assertEqual([threaded.visit(), threaded.visit()], [1, 2])
        self.assertEqual(output.getvalue(), "visit 1\nvisit 2\n")


class Leaks(Case):
    def test_a_million_calls(self):
        value, shape, floats = {"a": [10**30, "text", 1.5]}, k.Disc("d"), array.array("d", [1.0])

        def calls(count):
            for _ in range(count):
                k.same_json(value), k.doubled(shape), k.scale(floats, 1.0), k.grow([1]), k.options(1, "", 2, d=True)
                k.scalars(*SCALARS), k.add(-(10**30), 1), k.fibonacci(5)
                for function, argument in (k.checked, -1), (k.which, [1, "a"]):
                    with contextlib.suppress(k.SizeError, TypeError):
                        function(argument)

        def held():
            with open("/proc/self/statm") as pages:
                size = int(pages.read().split()[1]) * resource.getpagesize()
            return size, sys.getallocatedblocks(), sum(map(sys.getrefcount, [value, shape, floats, None, k.Disc]))

        calls(1000)
        before = held()
        calls(100_000)
        growth = [late - early for early, late in zip(before, held(), strict=True)]
        self.assertTrue(growth[0] < 1 << 19 and abs(growth[1]) < 1000 and abs(growth[2]) < 1000, growth)


if __name__ == "__main__":
    unittest.main()
