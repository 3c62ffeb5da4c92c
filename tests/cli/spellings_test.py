"""One small table, however it is saved, gives the same rows or a message that names the option that would help."""

import json
import os
import random
import subprocess
from datetime import date
from decimal import Decimal

from harness import TIMEOUT_SECONDS, CommandTest, main

SCRIPT = """
    datasource items {
      from = csv("items.csv")
      doc: char(4); city: char(10); day: date; count: int; net: dec(9,3)
    }
    load items
    select doc, city, day, count, net from items
    """
HEADER = ["doc", "city", "day", "count", "net"]
DATE_FORMATS = ["%Y-%m-%d", "%Y%m%d", "%d.%m.%Y", "%d/%m/%Y", "%m/%d/%Y", "%d-%m-%Y", "%Y/%m/%d 00:00:00"]


def random_table(rng):
    """Most of its numbers and dates can be read in two ways."""
    return [
        [
            f"{row:04}",
            rng.choice(["Köln", "a, b", "a;b", "Total"]),
            date(2026, rng.randrange(1, 13), rng.randrange(1, 16)),
            rng.choice([7, 1000, 25_300]),
            Decimal(rng.choice(["1.234", "1.234", "-12.345", "1234.500"])),
        ]
        for row in range(rng.randrange(2, 5))
    ]


def saved_somehow(table, rng):
    separator, date_format = rng.choice(",;\t|"), rng.choice(DATE_FORMATS)
    # A comma-separated file is taken to have decimal points where it proves nothing else.
    marks = str.maketrans(".,", ".," if separator == "," else rng.choice([".,", ",."]))
    grouping, trails_sign = rng.choice(["", ","]), rng.random() < 0.3

    def text(value):
        if isinstance(value, date):
            return value.strftime(date_format)
        if isinstance(value, str):
            return value
        digits = format(abs(value), grouping).translate(marks)
        return digits if value >= 0 else f"{digits}-" if trails_sign else f"-{digits}"

    def line(values):
        return separator.join(f'"{cell}"' if separator in cell else cell for cell in map(text, values))

    blanks = ["", " ", separator * 4]
    lines = rng.choices(["Report 2026", line(["Made by", "Jörg", "", "", ""]), *blanks], k=rng.randrange(3))
    lines.append(line(map(rng.choice([str.lower, str.upper, str.title]), HEADER)))
    for row in table:
        lines += [line(row), *rng.choices(blanks, k=rng.randrange(2))]
    if rng.random() < 0.3:
        lines.append(line(["Sum", "", "", sum(row[3] for row in table), sum(row[4] for row in table)]))
    line_end = rng.choice(["\n", "\r\n", "\r"])
    return (line_end.join(lines) + rng.choice(["", line_end])).encode(rng.choice(["utf-8", "utf-8-sig", "utf-16"]))


class Spellings(CommandTest):
    def test_the_result_is_the_same_or_the_cause_is_named(self):
        self.write("items.chain", SCRIPT)
        command = [self.executable, "run", "items.chain", "--format", "json"]
        statuses = []
        for seed in range(150):
            rng = random.Random(seed)
            table = random_table(rng)
            content = saved_somehow(table, rng)
            os.utime(self.write("items.csv", content), (0, 0))  # A load waits for a file that may still grow.
            done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, timeout=TIMEOUT_SECONDS)
            statuses.append(done.returncode)
            with self.subTest(seed=seed, content=content):
                if done.returncode == 0:
                    rows = [list(row.values()) for row in json.loads(done.stdout, parse_float=Decimal)]
                    self.assertEqual(rows, [[doc, city, str(day), *numbers] for doc, city, day, *numbers in table])
                else:
                    self.assertRegex(done.stderr, r"items.csv, line \d+, field \w+: .* state `(decimal|date):")
        self.assertEqual(set(statuses), {0, 1})
        self.assertGreater(statuses.count(0), 50)

    def test_a_key_without_its_zeros_is_found(self):
        self.write("customers.csv", "id,name\n0000020802,Anna\n")
        self.write("items.csv", "customer,plant\n20802,0870\n")
        script = """
            datasource customers { from = csv("customers.csv"); id: char(10) alpha; name: string }
            datasource items { from = csv("items.csv"); customer: char(10) alpha; plant: char(4) }
            load customers
            load items
            select c.name, i.plant from items as i join customers as c on c.id == i.customer
            """
        done = self.bwchain("run", self.write("items.chain", script), "--format", "csv")
        self.assertEqual(done.stdout, "name,plant\nAnna,0870\n")


if __name__ == "__main__":
    main()
