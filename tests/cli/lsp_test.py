"""Drives `bwchain lsp` as an editor does."""

import json
import random
import subprocess

from harness import ROOT, CommandTest, main

STORES = "# One row for each order.\ndatastore orders { key doc: int; net: int }\n"
ABILITIES = {
    "publishDiagnostics": {"relatedInformation": True},
    "documentSymbol": {"hierarchicalDocumentSymbolSupport": True},
}


def position(line, character):
    return {"line": line, "character": character}


class Lsp(CommandTest):
    def setUp(self):
        super().setUp()
        self.server = self.start("lsp", stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.assertEqual(self.ask("shutdown")["error"]["code"], -32002)
        self.ask("initialize", capabilities={"textDocument": ABILITIES})
        self.write("stores.chain", STORES)

    def uri(self, name):
        return (self.folder / name).as_uri()

    def send(self, message):
        body = message if isinstance(message, bytes) else json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.server.stdin.flush()

    def receive(self, is_wanted):
        while True:
            length = int(self.server.stdout.readline().split(b":")[1])
            message = json.loads(self.server.stdout.read(length + 2))
            if is_wanted(message):
                return message

    def ask(self, method, **params):
        self.send({"id": 1, "method": method, "params": params})
        return self.receive(lambda message: "id" in message)

    def about(self, method, line=0, character=0):
        document = {"uri": self.uri("mä in.chain")}
        return self.ask(f"textDocument/{method}", textDocument=document, position=position(line, character))["result"]

    def open(self, text, name="mä in.chain"):
        document = {"uri": self.uri(name), "version": 1, "text": text}
        self.send({"method": "textDocument/didOpen", "params": {"textDocument": document}})

    def diagnostics(self, name="mä in.chain"):
        message = self.receive(lambda message: message.get("params", {}).get("uri") == self.uri(name))
        return message["params"]["diagnostics"]

    def test_diagnostics_count_utf16_and_follow_unsaved_imports(self):
        self.open('import "stores.chain"\r\nprint concat("𐐀", orders[1].tax)')
        (found,) = self.diagnostics()
        self.assertEqual(found["range"], {"start": position(1, 29), "end": position(1, 32)})
        self.open(STORES.replace("net", "tax"), "stores.chain")
        self.assertEqual(self.diagnostics(), [])

    def test_an_abap_file_has_its_own_diagnostics_and_is_followed(self):
        self.write("r.abap", "* Prüfung\r\nPERFORM clean.\r\n".encode("cp1252"))
        flow = 'cube c { key doc: int; net: int }\ntransformation orders -> c { doc = routine abap("r.abap") }'
        self.open(STORES + flow)
        (echo,) = self.diagnostics()
        self.assertEqual((echo["message"], echo["range"]["start"]), ("an ABAP routine has mistakes", position(3, 49)))
        (found,) = self.diagnostics("r.abap")
        self.assertEqual((found["code"], found["range"]["start"]["line"]), ("abap-outside-subset", 1))
        self.write("r.abap", "RESULT = SOURCE_FIELDS-doc.")
        self.send({"method": "workspace/didChangeWatchedFiles", "params": {"changes": []}})
        self.assertEqual(self.diagnostics("r.abap"), [])

    def test_a_mistake_in_an_import_is_noted_at_the_import(self):
        self.write("stores.chain", "cube c {")
        self.open('\nimport "stores.chain"')
        (found,) = self.diagnostics()
        self.assertEqual(found["range"]["start"], position(1, 0))
        self.assertEqual(found["relatedInformation"][0]["location"]["uri"], self.uri("stores.chain"))

    def test_a_part_may_use_what_its_importer_declares(self):
        self.open('import "part.chain"\nconst rate = 1')
        self.open("const twice = 2 * rate", "part.chain")
        self.assertEqual(self.diagnostics("part.chain"), [])

    def test_text_that_does_not_parse_is_still_served(self):
        self.open('import "stores.chain"\nfunction f(n: int) -> int {\n  let x = orders[n].net\n  return x + orders.')
        self.assertIn("One row for each order.", self.about("hover", 2, 11)["contents"]["value"])
        labels = [item["label"] for item in self.about("completion", 3, 20)["items"]]
        self.assertEqual(labels, ["changelog", "inbound", "requests"])
        for place, name, start in [
            ((0, 10), "stores.chain", (0, 0)),
            ((2, 11), "stores.chain", (1, 10)),
            ((2, 21), "stores.chain", (1, 33)),
            ((2, 17), "mä in.chain", (1, 11)),
            ((3, 9), "mä in.chain", (2, 6)),
        ]:
            found = self.about("definition", *place)
            self.assertEqual((found["uri"], found["range"]["start"]), (self.uri(name), position(*start)))
        self.assertIsNone(self.about("formatting"))

    def test_formatting_and_symbols(self):
        self.open(STORES.replace(": ", ":"))
        self.assertEqual([edit["newText"] for edit in self.about("formatting")], [STORES])
        (store,) = self.about("documentSymbol")
        self.assertEqual([symbol["name"] for symbol in [store, *store["children"]]], ["orders", "doc", "net"])

    def test_it_runs_nothing(self):
        self.open('warehouse "kept"\nexec ["touch", "ran"]')
        self.assertEqual(self.diagnostics(), [])
        self.assertEqual([path.name for path in self.folder.iterdir()], ["stores.chain"])

    def test_wrong_messages_get_errors(self):
        for body, code in [(b"{", -32700), (b'"\xff"', -32700), (b"[" * 100_000 + b"]" * 100_000, -32600)]:
            self.send(body)
            self.assertEqual(self.receive(lambda message: "id" in message)["error"]["code"], code)
        self.assertEqual(self.ask("unknown")["error"]["code"], -32601)
        self.assertEqual(self.ask("textDocument/hover", textDocument=5)["error"]["code"], -32602)
        self.assertIsNone(self.ask("shutdown")["result"])
        self.send({"method": "exit"})
        self.assertEqual(self.server.wait(), 0)

    def test_any_place_of_a_damaged_script_gets_an_answer(self):
        choice = random.Random(1)
        lines = (ROOT / "examples/sales/sales.chain").read_text().split("\n")
        for _ in range(100):
            number = choice.randrange(len(lines))
            column = choice.randint(0, len(lines[number]))
            damaged = lines[number][:column] + choice.choice(["", *'.({}[|"`,:𐐀'])
            self.open("\n".join([*lines[:number], damaged, *lines[number + 1 :]]))
            self.assertIn("items", self.about("completion", number, column + 1))
            self.about("hover", number, column // 2)
            self.assertTrue(self.about("documentSymbol"))


if __name__ == "__main__":
    main()
