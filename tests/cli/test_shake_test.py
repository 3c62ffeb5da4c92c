"""`bwchain test --shake` finds results that depend on how records are cut into packages."""

import shlex

from harness import CommandTest, main

FLOW = """
datasource lines { from = push(); delta = full; key doc: int; key item: int }
datastore numbered { key doc: int; key item: int; place: int; seen: timestamp }
transformation lines -> numbered {
  assume stable package, now
  corresponding
  seen = now()
  end routine { for row in package { row.place = (select count(*) from package as p where p.doc == row.doc) } }
}
dtp move: lines -> numbered { SETTINGS }
chain fill {
  insert lines {
    | doc | item |
    | 1   | 1    |
    | 1   | 2    |
    | 2   | 1    |
  }
  run move; activate numbered
}
test "it's counted" { run fill; EXPECT }
"""


class Shake(CommandTest):
    def flow(self, settings="", expect=""):
        self.write("my flow.chain", FLOW.replace("SETTINGS", settings).replace("EXPECT", expect))

    def repeated(self, report):
        program, *arguments = shlex.split(report.split("to see it again: ")[1].splitlines()[0])
        self.assertEqual(program, "bwchain")
        return self.bwchain(*arguments, status=1).stdout

    def test_records_that_wait_for_activation_count(self):
        self.write("a.chain", FLOW.replace("SETTINGS", "").replace("EXPECT", "").replace("; activate numbered", ""))
        self.assertIn("numbered.inbound ends with other rows", self.bwchain("test", "--shake", status=1).stdout)

    def test_an_expectation_that_depends_on_packages(self):
        self.flow(expect="expect numbered[1, 1].place == 2")
        self.bwchain("test")
        report = self.bwchain("test", "--shake", "--today", "2026-03-01", status=1).stdout
        self.assert_mentions(
            report, "changes with packages of 1 record on 1 thread", "place is 1", "--today 2026-03-01"
        )
        self.assertIn("numbered[1, 1].place is 1", self.repeated(report))
        self.bwchain("test", "--package-size", "2")

    def test_rows_that_no_expectation_looks_at(self):
        self.flow()
        report = self.bwchain("test", "--shake", status=1).stdout
        for output in (report, self.repeated(report)):
            self.assert_mentions(output, "numbered ends with other rows: 2 differing, 1 the same", "| 2 -> 1 |")

    def test_a_declared_size_is_no_excuse(self):
        self.flow("package_size = 1")
        self.assertIn("packages of 2 records", self.bwchain("test", "--shake", status=1).stdout)

    def test_semantic_groups_are_the_cure_and_the_clock_makes_no_difference(self):
        self.flow("group_by = [doc]", "expect numbered[1, 1].place == 2")
        self.assertIn("1 passed", self.bwchain("test", "--shake").stdout)

    def test_fail_after_counts_the_packages_of_the_script(self):
        self.flow("group_by = [doc]; mode = full", 'expect error "before it commits" { run move, fail_after: 1 }')
        self.assertIn("1 passed", self.bwchain("test", "--shake").stdout)

    def test_a_test_that_fails_anyway_is_reported_as_it_is(self):
        self.flow(expect="expect false")
        self.assertNotIn("changes", self.bwchain("test", "--shake", status=1).stdout)

    def test_a_package_holds_a_record_at_least(self):
        self.assertIn("--package-size", self.bwchain("test", "--package-size", "0", status=2).stderr)


if __name__ == "__main__":
    main()
