"""The JSON API that the monitor reads."""

from datetime import UTC, datetime, timedelta
from urllib.parse import quote

from harness import ServeTest, main, wait_until

SCRIPT = """
    datasource counts { from = csv("counts.csv"); delta = aim; key bin: int; pieces: string; worth: dec(23,2) }
    datastore stock { key bin: int; pieces: int }
    transformation counts -> stock { bin = bin; pieces = int(pieces) }
    dtp to_stock: counts -> stock { errors = ERRORS }
    cube shares { key bin: int; share: int }
    transformation stock -> shares { bin = bin; share = 100 div pieces }
    view bins = select bin from stock

    chain posting { run to_stock; activate stock }
    chain sharing { run stock -> shares }
    chain nightly {
      schedule = cron("0 0 29 2 *", zone: "UTC")
      step extract { retries = 2; timeout = "2m"; load counts }
      step update after extract { run posting }
      step report after update and ended(extract) when count(stock) > 0 { print "done" }
      step alarm after failed(extract) or failed(update) or failed(report) { print "alarm" }
    }
    chain gate { expect count(to_stock.errors) == 0 }
    chain patient { await "GO" }
    chain `/bic/talk & more` { for i in 1..5 { print "line {i}" } }
"""

BEYOND_A_DOUBLE = "123456789012345678901.23"


class Api(ServeTest):
    def begin(self, errors="abort", counts=("1,5,1.00", f"2,ten,{BEYOND_A_DOUBLE}", "3,0,2.00")):
        self.write("counts.csv", "\n".join(["bin,pieces,worth", *counts, ""]))
        self.server = self.serve(SCRIPT.replace("ERRORS", errors))

    def get(self, path):
        return self.server.get(f"/api/{path}")

    def post(self, path, status=200):
        answer = self.server.call("POST", f"/api/{path}")
        self.assertEqual(answer.status, status, answer.text)
        return answer.json

    def run_to_its_end(self, chain, verb="start"):
        path = f"run?run={self.post(f'{verb}?chain={quote(chain)}')['run']}"
        wait_until(lambda: self.get(path)["status"] != "running", "the run has ended")
        return self.get(path)

    def test_a_chain_is_described_with_its_links(self):
        self.begin()
        chain = self.get("chain?name=nightly")
        self.assertEqual(chain["schedule"], ['cron("0 0 29 2 *", zone: "UTC")'])
        self.assertRegex(chain["next_run"], r"^\d{4}-02-29T00:00:00Z$")
        self.assertEqual((chain["last_run"], chain["recent"], chain["calls"]), (None, [], ["posting"]))
        extract, update, report, alarm = chain["steps"]
        self.assertEqual((extract["after"], extract["retries"], extract["timeout"]), (None, 2, 120))
        self.assertEqual((update["statements"], update["calls"]), (["run posting"], ["posting"]))
        self.assertEqual(report["when"], "count(stock) > 0")
        both = [{"kind": "succeeded", "step": "update"}, {"kind": "ended", "step": "extract"}]
        self.assertEqual(report["after"], {"kind": "all", "parts": both})
        failures = [{"kind": "failed", "step": step} for step in ("extract", "update", "report")]
        self.assertEqual(alarm["after"], {"kind": "any", "parts": failures})

        summary = self.get("chains")
        self.assertEqual((summary["script"], summary["problem"], len(summary["chains"])), ("flow.chain", None, 6))
        self.assertLess(abs(datetime.fromisoformat(summary["now"]) - datetime.now(UTC)), timedelta(minutes=5))

    def test_an_aborted_run_leads_to_its_record_and_is_resumed(self):
        self.begin()
        run = self.run_to_its_end("nightly")
        self.assertEqual([step["status"] for step in run["steps"]], ["green", "red", "not_run", "green"])
        self.assertEqual((run["status"], run["steps"][1]["statement"]), ("red", "run posting"))
        (called,) = run["called"]
        self.assertEqual((called["chain"], called["step"]), ("posting", "update"))
        self.assertEqual([caller["run"] for caller in self.get(f"run?run={called['run']}")["callers"]], [run["run"]])

        (fault,) = self.get(f"faults?run={run['run']}&step=update")["faults"]
        self.assertEqual((fault["dtp"], fault["source"], fault["stacked"]), ("to_stock", "counts", 0))
        self.assertEqual([column["name"] for column in fault["columns"]], ["bin", "pieces", "worth"])
        (row,) = fault["rows"]
        self.assertEqual((row["request"], row["record"], row["values"]), (1, 2, ["2", "ten", BEYOND_A_DOUBLE]))
        self.assertIn("`ten`", row["message"])
        self.assertEqual(self.get(f"faults?run={run['run']}&step=extract")["faults"], [])

        self.bwchain("run", "-e", 'update counts where record == 2 { pieces = "10" }')
        resumed = self.run_to_its_end("nightly", "resume")
        self.assertEqual((resumed["run"], resumed["status"], resumed["resumes"]), (run["run"], "green", 1))
        self.assertEqual(self.get("chain?name=nightly")["last_run"]["steps_ended"], 4)
        self.assertIn("error", self.post("resume?chain=nightly", 409))

    def test_a_faulty_row_of_a_keyed_store_is_found_by_its_key(self):
        self.begin(counts=["1,5,0", "3,0,0"])
        self.run_to_its_end("nightly")
        run = self.run_to_its_end("sharing")
        (fault,) = self.get(f"faults?run={run['run']}&step=sharing")["faults"]
        (row,) = fault["rows"]
        self.assertEqual((fault["dtp"], fault["editable"]), ("stock -> shares", None))
        self.assertEqual((row["key"], row["values"][:2]), ("bin 3", ["3", "0"]))

    def test_a_held_request_leads_to_the_error_stack(self):
        self.begin("hold")
        run = self.run_to_its_end("nightly")
        (fault,) = self.get(f"faults?run={run['run']}&step=update")["faults"]
        self.assertEqual((fault["stacked"], fault["rows"][0]["values"][1]), (1, "ten"))
        self.assertEqual([(o["name"], o["held"]) for o in self.get("flow")["objects"] if o["held"]], [("stock", 1)])

    def test_a_failed_expectation_of_an_empty_stack_leads_to_the_stack(self):
        self.begin("stack")
        self.run_to_its_end("nightly")
        (fault,) = self.get(f"faults?run={self.run_to_its_end('gate')['run']}&step=gate")["faults"]
        self.assertEqual((fault["dtp"], fault["stacked"]), ("to_stock", 1))

    def test_the_flow_has_rows_and_backlogs_and_an_error_dtp_empties_its_stack(self):
        self.begin("stack", [f"{number},{'x' if number > 2 else 1},0" for number in range(1, 10)])
        self.run_to_its_end("nightly")
        flow = self.get("flow")
        objects = {own["name"]: (own["rows"], own["reads"]) for own in flow["objects"]}
        self.assertEqual(objects, {"counts": (9, []), "stock": (2, []), "shares": (0, []), "bins": (None, ["stock"])})
        dtps = {own["name"]: (own["backlog"], own["stacked"]) for own in flow["dtps"]}
        self.assertEqual(dtps, {"to_stock": (0, 7), "stock -> shares": (1, 0)})

        stack = self.get("errors?dtp=to_stock&offset=5&limit=4")
        self.assertEqual((stack["total"], [row["record"] for row in stack["rows"]]), (7, [8, 9]))
        self.bwchain("run", "-e", 'update to_stock.errors where bin > 3 { pieces = "2" }')
        outcome = self.post("errors/run?dtp=to_stock")
        self.assertEqual(outcome, {"target": "stock", "written": 6, "left": 1, "awaits_activation": True})
        newest = self.get("requests?object=stock&limit=1")
        self.assertEqual((newest["total"], [own["mode"] for own in newest["requests"]]), (2, ["errors"]))

    def test_records_are_paged_across_blocks_and_long_values_are_cut(self):
        self.begin(counts=[f"0,a{'ä' * 5000},0", *(f"{number},1,0" for number in range(1, 50_000))])
        self.bwchain("run", "-e", "load counts")
        page = self.get("records?object=counts&request=1&offset=49990&limit=1000")
        self.assertEqual([row["values"][0] for row in page["rows"]], [str(n) for n in range(49_990, 50_000)])
        first = self.get("records?object=counts&request=1")
        self.assertEqual((first["total"], len(first["rows"])), (50_000, 100))
        self.assertRegex(first["rows"][0]["values"][1], r"^aä{999}.?\.\.\. \(10,001 bytes in all\)$")
        self.assertEqual(self.get(f"records?object=counts&request=1&offset={2**63 - 1}")["rows"], [])

    def test_the_log_and_the_history_are_paged(self):
        self.begin()
        name = "/bic/talk & more"
        numbers = [self.run_to_its_end(name)["run"] for _ in range(3)]
        history = self.get(f"runs?chain={quote(name)}&offset=1&limit=1")
        self.assertEqual((history["total"], [run["run"] for run in history["runs"]]), (3, [numbers[1]]))
        first = self.get(f"log?run={numbers[0]}&limit=2")
        rest = self.get(f"log?run={numbers[0]}&step={quote(name)}&after={first['lines'][-1]['number']}")
        self.assertEqual((first["more"], rest["more"]), (True, False))
        self.assertEqual([line["text"] for line in first["lines"] + rest["lines"]], [f"line {n}" for n in range(1, 6)])
        self.assertEqual(self.get(f"log?run={numbers[0]}&step=other")["lines"], [])

    def test_a_chain_under_way_is_not_started_again(self):
        self.begin()
        run = self.get(f"run?run={self.post('start?chain=patient')['run']}")
        self.assertEqual((run["status"], run["seconds"], run["ended"]), ("running", None, None))
        self.assertIn("patient", self.post("start?chain=patient", 409)["error"])

    def test_wrong_calls_are_told_why(self):
        self.begin()
        for method, path, status, cause in [
            ("GET", "chain", 400, "`name`"),
            ("GET", "chain?name=%ff%00", 404, "no chain"),
            ("GET", "run?run=1x", 400, "whole number"),
            ("GET", "run?run=99999999999999999999", 400, "whole number"),
            ("GET", "run?run=7", 404, "no run 7"),
            ("GET", "runs?chain=nightly&offset=-1", 400, "`offset`"),
            ("GET", "runs?chain=nightly&limit=1001", 400, "1 to 1000"),
            ("GET", "records?object=bins&request=1", 404, "no request 1"),
            ("GET", "errors?dtp=stock", 404, "no DTP"),
            ("GET", "start?chain=nightly", 405, "POST"),
            ("POST", "start?chain=daily", 404, "no chain"),
            ("POST", "resume?chain=nightly", 409, "resume"),
        ]:
            with self.subTest(path):
                answer = self.server.call(method, f"/api/{path}")
                self.assertEqual(answer.status, status, answer.text)
                self.assertIn(cause, answer.json["error"])
        self.assertEqual(self.get("runs?chain=nightly")["total"], 0)


if __name__ == "__main__":
    main()
