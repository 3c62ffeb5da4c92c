"""A script at a limit runs, one past it is refused, and none takes the time or the stack that its shape invites."""

from harness import CommandTest, main

FIELDS = "key k: int; v: int"
TABLE = f"datastore t {{ {FIELDS} }}\ninsert t {{\n| k | v |\n| 1 | 1 |\n}}\n"
FIRST = TABLE.replace(" t ", " d00000 ")
CUBE = f"{TABLE}cube q {{ key k: int; key g: int; v: int }}\n"


def repeated(count, part):
    """Copies of `part`, with each one's number for @ and the number before it for %. They sort by their numbers."""
    return "".join(part.replace("@", f"{n:05}").replace("%", f"{n - 1:05}") for n in range(1, count + 1))


def nested(depth, around, core):
    """`core` in the place of the $, again and again."""
    for level in range(depth):
        core = around.replace("@", str(level)).replace("$", core)
    return core


def row_of(count, kind, fields=FIELDS):
    return FIRST + repeated(count, f"{kind} d@ {{ {fields} }}\ntransformation d% -> d@ {{ corresponding }}\n")


def ladder_of(count, kind, fields):
    """Each of two objects feeds both of the next two."""
    rung = "".join(f"{kind} {target}@ {{ {fields} }}\n" for target in "de")
    rung += "".join(f"transformation {a}% -> {b}@ {{ corresponding }}\n" for a in "de" for b in "de")
    return f"{FIRST}datastore e00000 {{ {FIELDS} }}\n{repeated(count, rung)}"


def calls_back(count):
    calls = repeated(count - 1, "function f@() -> int { return f%() }\n")
    return f"function f00000() -> int {{ return 1 }}\n{calls}print f{count - 1:05}()"


def calls_ahead(count, addends=0):
    calls = repeated(count - 1, f"function f%() -> int {{ return f@(){' + 0' * addends} }}\n")
    return f"function f{count - 1:05}() -> int {{ return 1 }}\n{calls}print f00000()"


def infosources(count):
    last = f"datastore z {{ {FIELDS} }}\ntransformation d{count:05} -> z {{ corresponding }}\n"
    return row_of(count, "infosource") + last + "refresh z\nprint z[1].v"


def compound(count):
    parts = repeated(count - 1, "characteristic c@: char(1) { compound = c% }\n")
    return f"characteristic c00000: char(1)\n{parts}print 1"


def dtps(count):
    flow = f"{CUBE}transformation t -> q {{ corresponding; g = 1 }}\n"
    return flow + repeated(count, "dtp p@: t -> q { filter = k == @ }\n") + "run p00001\nprint count(q)"


# Each script prints 1.
AT_MOST = [
    (200, "levels of brackets", lambda n: f"print {nested(n, '($)', '1')}"),
    (400, "levels of `if`", lambda n: f"print {'if false then 0 else ' * n}1"),
    (1_000, "levels of operators", lambda n: f"print 1{' * 1' * (n - 1)}"),
    (100, "declarations that each need the next", calls_back),
    (100, "declarations that each need the next", calls_ahead),
    (100, "declarations that each need the next", lambda n: f"{row_of(n, 'virtual')}print d{n:05}[1].v"),
    (100, "InfoSources in a row", infosources),
    (100, "characteristics in a compound", compound),
    (100, "DTPs between two objects", dtps),
    (1_000, "parameters", lambda n: f"function f({repeated(n, ', a@: int = 1')[2:]}) -> int {{ return 1 }}\nprint f()"),
    (100, "joins", lambda n: f"{TABLE}print (select t.v from t{repeated(n, ' join t as a@ on a@.k == t.v')})"),
    (1_000, "aggregates", lambda n: f"{TABLE}print (select count(*) from (select 1{repeated(n, ', max(@)')} from t))"),
    (10_000, "columns", lambda n: f"{TABLE}print (select count(*) from (select v{', v + 1' * (n - 1)} from t))"),
]


class Limits(CommandTest):
    def run_script(self, script, status):
        return self.bwchain("run", self.write("main.chain", script.encode()), "--quiet", status=status)

    def assert_prints_1(self, script):
        self.assertEqual(self.run_script(script, 0).stdout, "1\n")

    def assert_refused(self, script, words):
        self.assertIn(words, self.run_script(script, 2).stderr)

    def test_each_limit_is_exact(self):
        for limit, words, script in AT_MOST:
            with self.subTest(words):
                self.assert_prints_1(script(limit))
                self.assert_refused(script(limit + 1), f"{limit} {words}")

    def test_imports(self):
        for n in range(101):
            self.write(f"{n}.chain", f'import "{n + 1}.chain"' * (n < 100))
        self.assert_prints_1('import "1.chain"\nprint 1')
        self.assert_refused('import "0.chain"', "100 files that each import the next")

    def test_depth_adds_up_over_declarations(self):
        self.assert_refused(calls_ahead(50, addends=900), "1500 levels")
        views = repeated(20, f"view d% = select * from {nested(190, '(select * from $)', 'd@')}\n")
        self.assert_refused(f"{views}datastore d00020 {{ {FIELDS} }}", "1500 levels")

    def test_code_that_doubles_with_each_level(self):
        keys = nested(60, "(select v from t as a@ where a@.k == o.v * $)", "1")
        self.assert_refused(f"{TABLE}select v from t as o where k == {keys}", "500000 operations")
        self.assert_refused(f"print {nested(60, '(select $ as a@ having a@ + a@ > 0)', '1')}", "500000 operations")
        rules = f"k = k; v = v{' + v' * 500}\n{repeated(1_000, 'group { g = @ };')}"
        self.assert_refused(f"{CUBE}transformation t -> q {{ {rules} }}", "500000 operations")

    def test_values_that_double_with_each_declaration(self):
        defaults = repeated(60, "function f@(a: int = f%() + f%()) -> int { return a }\n")
        self.assert_prints_1(f"function f00000() -> int {{ return 1 }}\n{defaults}print f00004() div 16")
        texts = repeated(60, 'const c@ = "{c%}{c%}"\n')
        self.assert_prints_1(f'const c00000 = "a"\n{texts}print length(c00016) div 65536')

    def test_ways_that_double_with_each_object(self):
        self.assert_prints_1(ladder_of(60, "datastore", "kind = write_optimized; k: int; v: int") + "print 1")
        last = f"datastore z {{ {FIELDS} }}\ntransformation d00060 -> z {{ corresponding }}"
        self.assert_refused(ladder_of(60, "infosource", FIELDS) + last, "several ways through InfoSources")

    def test_every_source_times_every_target(self):
        pair = f"datastore a@ {{ {FIELDS} }}\ndatastore b@ {{ {FIELDS} }}\n"
        pair += "transformation a@ -> i { corresponding }\ntransformation i -> b@ { corresponding }\n"
        self.assert_refused(f"infosource i {{ {FIELDS} }}\n{repeated(300, pair)}", "100000 steps")

    def test_checking_stops_after_100_mistakes(self):
        self.assertNotIn("too-many-mistakes", self.run_script(repeated(100, "print x@\n"), 2).stderr)
        self.assert_refused(repeated(101, "print x@\n"), "stopped after 100 mistakes [too-many-mistakes]")


if __name__ == "__main__":
    main()
