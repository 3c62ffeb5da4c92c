"""What the tests of workbooks, JSON and XML share."""

import csv
import io
import re

from harness import CommandTest


class DocumentTest(CommandTest):
    def load(self, source, fields, then="{all}", *flags, status=0):
        """In `then`, {all} stands for a select of the declared fields."""
        then = then.format(all=f"select {', '.join(re.findall(r'(\w+): ', fields))} from t")
        self.write("load.chain", f"datasource t {{ from = {source}; {fields} }}\nload t\n{then}\n")
        return self.bwchain("run", "load.chain", "--format", "csv", *flags, status=status)

    def rows(self, source, fields, then="{all}", *flags):
        return list(csv.reader(io.StringIO(self.load(source, fields, then, *flags).stdout)))[1:]

    def assert_refused(self, source, fields, *parts):
        self.assert_mentions(self.load(source, fields, status=1).stderr, *parts)
