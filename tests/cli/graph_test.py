"""`bwchain graph`. Both notations are read back, and must give the same arrows."""

import html
import re

from harness import CommandTest, main

SHOP = """
import std.calendar
characteristic product: char(8) { category: char(8) }
characteristic shop: char(3) { check = true }
datasource catalog { from = push(); product: char(8); category: char(8) }
transformation catalog -> product { corresponding }
datasource feed { from = push(); delta = new; doc: int; sku: char(8); shop: char(3) }
datastore orders { key doc: int; shop; category: char(8) }
transformation feed -> orders { corresponding; category = product[sku].category }
dtp to_orders: feed -> orders
datastore archive { key doc: int }
transformation feed -> archive { corresponding }
view latest = select max(doc) as doc from orders
chain nightly {
  step a { print 1 }
  step b { print 2 }
  step c after failed(a) or (a and ended(b)) { print 3 }
}
"""
UPSTREAM = {
    ("catalog", "product", "", "solid"),
    ("product", "orders", "lookup", "dashed"),
    ("shop", "orders", "check", "dashed"),
    ("feed", "orders", "to_orders", "solid"),
}
DOWNSTREAM = {("orders", "latest", "", "solid")}
FLOW = UPSTREAM | DOWNSTREAM | {("feed", "archive", "", "solid")}
CHAIN = {
    ("start", "a:", "", "solid"),
    ("start", "b:", "", "solid"),
    ("a:", "or", "failed", "solid"),
    ("a:", "and", "", "solid"),
    ("b:", "and", "ended", "solid"),
    ("and", "or", "", "solid"),
    ("or", "c:", "", "solid"),
}


def read_mermaid(text):
    def plain(label):
        return re.sub(r"#(\d+);", lambda code: chr(int(code[1])), label.split("<br>")[0])

    boxes = {box: plain(label) for box, label in re.findall(r'(?m)^ +(n\d+)[\[(/]+"([^"]*)"[\])/]+:::\w+$', text)}
    arrows = re.findall(r'(?m)^  (n\d+) (-->|-\.->)(?:\|"([^"]*)"\|)? (n\d+)$', text)
    return set(boxes.values()), {
        (boxes[a], boxes[b], plain(label), "solid" if line == "-->" else "dashed") for a, line, label, b in arrows
    }


def read_dot(text):
    def plain(traits):
        label = re.search(r'label="((?:[^"\\]|\\[^n])*)', traits)
        return html.unescape(re.sub(r"\\(.)", r"\1", label[1])) if label else ""

    boxes = {box: plain(traits) for box, traits in re.findall(r"(?m)^ +(n\d+) (\[.*)$", text)}
    arrows = re.findall(r"(?m)^  (n\d+) -> (n\d+)(.*)$", text)
    return set(boxes.values()), {
        (boxes[a], boxes[b], plain(traits), "dashed" if "dashed" in traits else "solid") for a, b, traits in arrows
    }


class Graph(CommandTest):
    def assert_draws(self, arrows, *arguments):
        expected = {box for arrow in arrows for box in arrow[:2]}, arrows
        self.assertEqual(read_mermaid(self.bwchain("graph", "s.chain", *arguments).stdout), expected)
        self.assertEqual(read_dot(self.bwchain("graph", "s.chain", *arguments, "--format", "dot").stdout), expected)

    def test_the_whole_script_and_its_parts(self):
        self.write("s.chain", SHOP)
        self.assert_draws(FLOW | CHAIN)
        self.assert_draws(FLOW, "--only", "flow")
        self.assert_draws(CHAIN, "--only", "chains")
        self.assert_draws(CHAIN, "nightly")
        self.assert_draws(UPSTREAM | DOWNSTREAM, "orders")
        self.assert_draws(UPSTREAM, "orders", "--only", "upstream")
        self.assert_draws(DOWNSTREAM, "orders", "--only", "downstream")

    def test_names_stay_text(self):
        a, b, dtp = r'a"b\n<br>&amp; #1;', "*x* $$y$$ ]) --> fa:fa-car", '- |"%%'
        self.write(
            "s.chain",
            f"""
            datasource `{a}` {{ from = push(); k: int }}
            datastore `{b}` {{ key k: int }}
            transformation `{a}` -> `{b}` {{ k = k }}
            dtp `{dtp}`: `{a}` -> `{b}`
            """,
        )
        self.assert_draws({(a, b, dtp, "solid")})
        self.assertNotRegex(self.bwchain("graph", "s.chain").stdout, r"[*$%&\\]|fa:")

    def test_what_cannot_be_drawn_is_refused(self):
        self.write("s.chain", SHOP)
        self.write("empty.chain", "print 1")
        for arguments, message in [
            (["s.chain", "ordres"], "did you mean `orders`?"),
            (["s.chain", "to_orders"], "neither a chain nor an object"),
            (["s.chain", "nightly", "--only", "upstream"], "is a chain"),
            (["s.chain", "--only", "upstream"], "needs the name of an object"),
            (["s.chain", "orders", "--only", "flow"], "upstream or downstream"),
            (["empty.chain"], "no object or chain"),
        ]:
            self.assertIn(message, self.bwchain("graph", *arguments, status=2).stderr)


if __name__ == "__main__":
    main()
