"""/metrics tells what the warehouse and the chains do."""

import itertools
import time

from harness import ServeTest, main

SCRIPT = r"""
    datasource items { from = push(); delta = new; id: int; units: int }
    datastore `a"b\c` { key id: int; share: dec(9,2) }
    transformation items -> `a"b\c` { id = id; share = 1 / units }
    dtp move: items -> `a"b\c` { errors = stack }
    chain good { schedule = cron("0 0 1 1 *"); run move }
    chain bad { exec ["false"] }
"""
STORE = r'store="a\"b\\c"'


class Metrics(ServeTest):
    def test_figures(self):
        self.write("flow.chain", SCRIPT)
        server = self.serve()
        server.push("items", "id,units\n1,1\n2,0\n3,1\n", key="a")
        self.bwchain("run", "good")
        self.bwchain("run", "bad", status=1)
        for body, key in [("1,1\n2,0\n3,1\n", "a"), ("4,1\n", "b"), ("x,1\n", "c")]:
            server.push("items", "id,units\n" + body, key=key)
        expected = {
            'chain_last_status{chain="good",status="green"}': 1,
            'chain_last_status{chain="good",status="red"}': 0,
            'chain_last_status{chain="bad",status="red"}': 1,
            'chain_running{chain="good"}': 0,
            'store_rows{store="items"}': 4,
            f"store_rows{{{STORE}}}": 0,
            f'backlog_requests{{{STORE},kind="to_fetch",by="move"}}': 1,
            f'backlog_requests{{{STORE},kind="to_activate",by=""}}': 1,
            f'error_stack_records{{{STORE},dtp="move"}}': 1,
            'pushes_total{datasource="items",result="loaded"}': 2,
            'pushes_total{datasource="items",result="repeated"}': 1,
            'pushes_total{datasource="items",result="refused"}': 1,
            'pushed_records_total{datasource="items"}': 4,
            "script_broken": 0,
        }
        found = {name.removeprefix("bwchain_"): value for name, value in server.metrics().items()}
        self.assertEqual({name: found.get(name) for name in expected}, expected)
        self.assertAlmostEqual(found['chain_last_end_timestamp_seconds{chain="bad"}'], time.time(), delta=60)
        self.assertTrue(0 < found['chain_last_duration_seconds{chain="bad"}'] < 60)
        new_year = time.mktime((time.localtime().tm_year + 1, 1, 1, 0, 0, 0, 0, 0, -1))
        self.assertEqual(found['chain_next_run_timestamp_seconds{chain="good"}'], new_year)
        families = [family for family, _ in itertools.groupby(name.partition("{")[0] for name in found)]
        self.assertEqual(len(families), len(set(families)))


if __name__ == "__main__":
    main()
