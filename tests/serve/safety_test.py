"""Who is let in, what bad clients can do to others, and how the server stops."""

import http.client
import os
import signal
import socket
import subprocess
import time
from unittest import mock

from harness import TIMEOUT_SECONDS, ServeTest, main, wait_until

SCRIPT = "datasource items { from = push(); delta = new; id: int }\n"
TOKEN = "0123456789abcdef" * 2


class Safety(ServeTest):
    def connect(self, server, sent=""):
        client = self.enterContext(socket.create_connection(("127.0.0.1", server.port), TIMEOUT_SECONDS))
        client.sendall(sent.encode())
        return client

    def start_push(self, server, *headers, body="", token=None):
        head = ["POST /push/items HTTP/1.1", "Host: localhost", "Content-Type: text/csv", *headers]
        return self.connect(server, "\r\n".join([*head, f"Authorization: Bearer {token or server.token}", "", body]))

    def status(self, client):
        return int(client.recv(65536).split()[1])

    def test_data_needs_the_token(self):
        server = self.serve(SCRIPT)
        wrong = [None, "Bearer", server.token, f"Bearer {server.token[:-1]}", f"Bearer {server.token * 2}"]
        for method, path in [("GET", "/metrics"), ("GET", "/api/chains"), ("POST", "/push/items"), ("GET", "/%61pi/")]:
            for given in wrong:
                self.assertEqual(server.call(method, path, None, {"Authorization": given}).status, 401, (path, given))
        self.assertEqual(server.call("GET", "/metrics", None, {"Authorization": f"bearer {server.token}"}).status, 200)
        self.assertEqual(server.call("DELETE", "/metrics").status, 405)
        self.assertEqual(server.stop(), 0)
        self.assertNotEqual(self.serve().token, server.token)

    def test_a_given_token_is_neither_printed_nor_passed_on(self):
        server = self.serve('chain c { schedule = every("1s"); exec ["sh", "-c", "env > e; mv e seen"] }', token=TOKEN)
        self.assertEqual(server.call("GET", "/metrics").status, 200)
        wait_until((self.folder / "seen").exists, "the program has run")
        self.assertNotIn(TOKEN, server.log() + (self.folder / "seen").read_text())
        for bad in ["", TOKEN[:-1], TOKEN + " "]:
            with mock.patch.dict(os.environ, BWCHAIN_TOKEN=bad):
                self.assertIn("BWCHAIN_TOKEN", self.bwchain("serve", "--port", "0", status=2).stderr)

    def test_other_hosts_and_origins_are_refused(self):
        server = self.serve(SCRIPT, "--allow-host", "BW.example")
        own = f"127.0.0.1:{server.port}"
        for host, origin, status in [
            (own, f"http://{own}", 200),
            ("localhost:1", None, 200),
            ("bw.example", "https://bw.example", 200),
            (own, "https://bw.example", 200),
            ("other.example", None, 403),
            ("localhost.other.example", None, 403),
            ("", None, 403),
            (own, "http://other.example", 403),
            (own, "http://127.0.0.1:1", 403),
            (own, "null", 403),
        ]:
            answer = server.call("GET", "/metrics", None, {"Host": host, "Origin": origin})
            self.assertEqual(answer.status, status, (host, origin))
            self.assertIn("frame-ancestors 'none'", answer.headers["Content-Security-Policy"])
            self.assertEqual(answer.headers["X-Content-Type-Options"], "nosniff")
            self.assertEqual(answer.headers["Cache-Control"], "no-store")
        self.assertEqual(server.call("GET", "/", None, {"Host": "other.example"}).status, 403)

    def test_a_port_in_use_is_an_error(self):
        self.write("flow.chain", SCRIPT)
        with socket.create_server(("127.0.0.1", 0), reuse_port=True) as other:
            done = self.bwchain("serve", "--port", str(other.getsockname()[1]), status=1)
        self.assertIn("Address already in use", done.stderr)
        self.assertIn("not an IP address", self.bwchain("serve", "--listen", "here", status=1).stderr)

    def test_a_body_is_refused_before_it_is_sent(self):
        server = self.serve(SCRIPT, "--body-limit", "1KiB")
        for expect in [[], ["Expect: 100-continue"]]:
            self.assertEqual(self.status(self.start_push(server, "Content-Length: 1025", *expect)), 413)
            self.assertEqual(self.status(self.start_push(server, "Content-Length: 5", *expect, token=TOKEN)), 401)
        for length, status in [("9" * 30, 413), ("-1", 400), ("5x", 400)]:
            self.assertEqual(self.status(self.start_push(server, f"Content-Length: {length}")), status)
        client = self.start_push(server, "Content-Length: 1024", "Expect: 100-continue")
        self.assertEqual(self.status(client), 100)
        client.sendall(b"id\r\n" + b"1\n" * 510)
        self.assertEqual(self.status(client), 200)
        self.assertEqual(server.push("items", iter([b"id\n", *[b"1\n" * 100] * 6])).status, 413)
        self.assertEqual(server.push("items", b"1" * 20_000_000).status, 413)
        self.assertEqual(server.call("POST", "/api/start", b"1" * 70_000).status, 413)

    def test_a_body_that_breaks_off_loads_nothing(self):
        server = self.serve(SCRIPT)
        for header, body in [
            ("Content-Length: 7", "id\n1\n"),
            ("Transfer-Encoding: chunked", "5\r\nid\n1\n\r\n"),
            ("Transfer-Encoding: chunked", "7\r\nid\n1\n"),
            ("Transfer-Encoding: chunked", "5\r\nid\n1\n\r\n0"),
            ("Transfer-Encoding: chunked", "5\r\nid\n1\n\r\nx\r\n"),
        ]:
            client = self.start_push(server, header, body=body)
            client.shutdown(socket.SHUT_WR)
            self.assertEqual(self.status(client), 408, body)
        self.assertEqual(self.status(self.connect(server, "\x16\x03 nonsense\r\n\r\n")), 400)
        self.assertEqual(self.rows("* from items"), [])

    def test_one_connection_serves_many_requests(self):
        server = self.serve(SCRIPT)
        client = http.client.HTTPConnection("127.0.0.1", server.port)
        self.addCleanup(client.close)
        sockets = set()
        for method, path, body in [("POST", "/push/items", "id\n1\n"), ("HEAD", "/metrics", None)] * 3:
            client.request(method, path, body, {"Authorization": f"Bearer {server.token}", "Content-Type": "text/csv"})
            with client.getresponse() as response:
                self.assertEqual(response.status, 200, response.read())
            sockets.add(client.sock)
        self.assertEqual(len(sockets), 1)

    def test_stalled_clients_hold_up_neither_others_nor_the_stop(self):
        server = self.serve(SCRIPT)
        uploading = self.start_push(server, "Content-Length: 7", body="id\n")
        for number in range(400):
            self.connect(server, "GET / HTTP/1.1\r\nHo" * (number % 2))
        start = time.monotonic()
        self.assertEqual(server.push("items", "id\n1\n").status, 200)
        self.assertEqual(server.stop(), 0)
        # A stalled client is given ten seconds, so waiting for any would take that long.
        self.assertLess(time.monotonic() - start, 8)
        self.assertEqual(self.status(uploading), 408)

    def test_a_log_that_is_closed_ends_nothing(self):
        self.write("flow.chain", SCRIPT)
        server = self.serve()
        server.stop()
        words = [self.executable, "serve", "flow.chain", "--warehouse", "warehouse", "-v", "--port", str(server.port)]
        process = self.enterContext(subprocess.Popen(words, cwd=self.folder, stderr=subprocess.PIPE, text=True))
        self.addCleanup(process.kill)
        server.token = next(line for line in process.stderr if "#token=" in line).strip().partition("#token=")[2]
        process.stderr.close()
        self.assertEqual([server.push("items", "id\n1\n").status for _ in range(2)], [200, 200])

    def test_a_second_signal_interrupts_and_a_third_ends_it(self):
        script = """chain c { schedule = every("1s"); exec ["sh", "-c", 'trap "" TERM; touch on; sleep 5'] }"""
        for signals, status in [(2, 1), (3, -signal.SIGINT)]:
            (self.folder / "on").unlink(missing_ok=True)
            server = self.serve(script)
            wait_until((self.folder / "on").exists, "the program runs")
            server.process.send_signal(signal.SIGTERM)
            server.wait_for("stopping")
            self.assertEqual(server.call("GET", "/metrics").status, 200)
            for _ in range(signals - 1):
                server.process.send_signal(signal.SIGINT)
                time.sleep(0.3)
            self.assertEqual(server.process.wait(TIMEOUT_SECONDS), status)


if __name__ == "__main__":
    main()
