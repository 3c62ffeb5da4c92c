"""The monitor's page in a browser, as a person would use it."""

import shlex
import subprocess

from browser import ENTER, RIGHT, Browser
from harness import ServeTest, main, wait_until

MARKUP = "<img src=x onerror=alert(1)><b>ten</b>"
BEYOND_A_DOUBLE = "123456789012345678901.23"

SCRIPT = """
    datasource counts {
      from = csv("counts.csv")
      delta = aim
      key bin: int
      pieces: string
      worth: dec(23,2)
    }
    datastore stock { key bin: int; pieces: int }
    transformation counts -> stock { bin = bin; pieces = int(pieces) }
    dtp to_stock: counts -> stock { errors = ERRORS }

    chain posting {
      step post { run to_stock; activate stock }
    }
    chain nightly {
      step extract { await "GO"; load counts }
      step update after extract { run posting }
      step report after update { let bins = count(stock); print "<i>{bins}</i> bins" }
      step alarm after failed(extract) or failed(update) { print "alarm" }
    }
"""


class Page(ServeTest):
    @classmethod
    def setUpClass(cls):
        cls.browser = cls.enterClassContext(Browser())

    def open(self, script, counts=()):
        self.write("counts.csv", "\n".join(["bin,pieces,worth", *counts, ""]))
        self.server = self.serve(script)
        self.addCleanup(self.browser.open, "about:blank")
        self.browser.errors()
        self.browser.resize(1440, 900)
        self.browser.open(self.server.link)

    def step(self, name, status):
        return self.browser.find(f'.node[aria-label^="{name}: {status}"]')

    def wait_for_polls(self, count):
        polls = "return performance.getEntriesByType('resource').filter((e) => e.name.endsWith('api/chains')).length"
        self.browser.run("performance.clearResourceTimings()")
        wait_until(lambda: self.browser.run(polls) >= count, "the page has polled")

    def test_a_failing_run_is_followed_repaired_and_resumed(self):
        browser = self.browser
        self.open(SCRIPT.replace("ERRORS", "abort"), ["1,5,1.00", f"2,{MARKUP},{BEYOND_A_DOUBLE}", "3,7,2.00"])
        browser.click('[aria-label="Start nightly"]')
        self.assertNotIn(self.server.token, browser.run("return location.href"))
        self.step("extract", "Running")
        self.step("update", "Waiting")

        self.bwchain("raise", "GO")
        self.step("update", "Failed")
        self.step("alarm", "Succeeded")
        self.step("report", "Not run")
        browser.find(".record h4", "Record 2 of request 1")
        self.assertEqual(browser.texts(".record dd"), ["2", MARKUP, BEYOND_A_DOUBLE])
        self.assertEqual(browser.texts("main img, pre b:not(:first-child), dd b"), [])
        self.assertIn("failed", browser.run("return document.title"))

        browser.find(".calls a", "posting, run 2")
        browser.double_click(".node.calls")
        self.step("post", "Failed")
        browser.click(".record h4 a")
        browser.find("tr[aria-current]", MARKUP)
        browser.send("/back", {})

        browser.find(".command")
        (hint,) = browser.texts(".command")
        _, *words = shlex.split(hint.replace("FIELD", "pieces").replace("VALUE", '"10"'))
        subprocess.run([self.executable, *words, "--warehouse", "warehouse", "--quiet"], cwd=self.folder, check=True)
        browser.click('[aria-label="Resume nightly"]')
        self.step("report", "Succeeded")
        browser.find(".heading .badge", "Succeeded")
        browser.click(".node", "report")
        browser.find(".panel .log", "<i>3</i> bins")
        self.assertEqual(self.rows("bin, pieces from stock order by bin"), ["1,5", "2,10", "3,7"])

        for tab, selector, text in [
            ("Timeline", ".span", "extract"),
            ("Log", ".log .error", MARKUP[:20]),
            ("History", "tbody tr", "resumed"),
        ]:
            browser.click(".tabs a", tab)
            browser.find(selector, text)
        browser.click(".bar a", "Data flow")
        browser.find(".node.store", "3 rows")
        browser.click(".node.store", "stock")
        browser.find("tbody tr", "1 record is faulty")
        browser.click(".bar a", "Chains")
        browser.find("h1", "Nothing needs attention")
        self.assertEqual(browser.errors(), [])

    def test_an_error_stack_is_paged_and_its_dtp_is_run(self):
        browser = self.browser
        self.open(SCRIPT.replace("ERRORS", "stack"), [f"{number},{MARKUP},0" for number in range(1, 61)])
        self.bwchain("run", "-e", "load counts; run to_stock")
        browser.find(".notice", "60 records in the error stack of to_stock")
        browser.click("a", "See records")
        browser.click(".pager a", "Next")
        browser.find(".pager", "51–60 of 60")
        self.assertEqual(browser.texts("tbody tr:first-child td.value"), ["51", MARKUP, "0.00"])
        self.assertEqual(browser.texts("main img, td b"), [])

        self.bwchain("run", "-e", 'update to_stock.errors where bin > 1 { pieces = "1" }')
        browser.click("button", "Run error DTP")
        browser.find(".outcome", "has written 59 rows")
        browser.find(".outcome", "1 record still in the stack")
        browser.find("tbody tr", MARKUP)
        self.assertEqual(browser.errors(), [])

    def test_a_new_start_after_a_red_run_asks_first(self):
        browser = self.browser
        self.open('chain broken { exec ["false"] }')
        self.bwchain("run", "broken", status=1)
        browser.find(".notice", "broken has failed")
        browser.click('[aria-label="Start broken"]')
        browser.click("dialog button", "Cancel")
        self.wait_for_polls(1)
        self.assertEqual(self.rows("run from broken.runs"), ["1"])
        browser.click('[aria-label="Start broken"]')
        browser.click("dialog button", "Start anew")
        browser.find(".heading a", "Run 2")

    def test_sixty_steps_lie_apart_and_polls_leave_focus_scroll_and_selection_alone(self):
        browser = self.browser
        # Declared in an order that would cross the links of the twelve lanes.
        steps = [
            f"step lane_{lane}_stage_{stage} {f'after lane_{lane}_stage_{stage - 1}' * (stage > 0)} {{ }}"
            for stage in range(5)
            for lane in (range(12) if stage % 2 else reversed(range(12)))
        ]
        self.open("chain wide {\n" + "\n".join(steps) + "\n}")
        browser.click('[aria-label="Start wide"]')
        browser.find(".heading .badge", "Succeeded")
        places = browser.run(
            "return [...document.querySelectorAll('.node')].map((e) => [e.title, e.offsetLeft, e.offsetTop])"
        )
        self.assertEqual(len({(left, top) for _, left, top in places}), 60)
        self.assertEqual(len({(title.split("_")[1], top) for title, _, top in places}), 12)

        for _ in range(3):
            browser.click('[aria-label="Zoom in"]')
        browser.type('.node[title^="lane_3_stage_2"]', ENTER)
        browser.find(".panel h2", "lane_3_stage_2")
        browser.type(".node:focus", RIGHT)
        browser.find(".panel h2", "lane_3_stage_3")
        browser.run("getSelection().selectAllChildren(document.querySelector('.panel h2'))")
        browser.run("document.querySelector('.viewport').scrollTo(40, 30)")
        self.wait_for_polls(3)
        state = browser.run(
            "const { scrollLeft, scrollTop } = document.querySelector('.viewport');"
            "return [document.activeElement.title, String(getSelection()), scrollLeft, scrollTop]"
        )
        self.assertEqual(state, ["lane_3_stage_3: Succeeded", "lane_3_stage_3", 40, 30])

        browser.resize(360, 740)
        browser.send("/refresh", {})
        browser.find(".panel h2", "lane_3_stage_3")
        self.assertLessEqual(browser.run("return document.documentElement.scrollWidth"), 360)
        self.assertEqual(browser.errors(), [])

    def test_a_broken_script_a_lost_connection_and_a_stale_token_are_told(self):
        browser = self.browser
        self.open("chain nightly { }")
        browser.find("h1", "Nothing needs attention")
        self.write("flow.chain", "chain nightly { load nowhere }")
        browser.find(".alerts pre", "nowhere")

        self.server.stop()
        browser.find(".alerts", "The connection is lost")
        browser.find(".stale", "nightly")
        again = self.serve("chain nightly { }", port=self.server.port, token="a" * 32)
        browser.find(".alerts", "The token is no longer valid")
        browser.type(".alerts input", again.token + ENTER)
        browser.find(".live")
        self.assertEqual(browser.texts(".notice, .stale"), [])


if __name__ == "__main__":
    main()
