"""Includes run one way between the layers, in the order of CMakeLists.txt."""

import re
import unittest

from harness import ROOT, main

LAYERS = [
    name for name in re.findall(r"add_subdirectory\((.+)\)", (ROOT / "CMakeLists.txt").read_text()) if name != "tests"
]
TOP_FOLDERS = {layer.partition("/")[0] for layer in LAYERS}


def layer_of(path):
    return next((layer for layer in LAYERS if path.startswith(layer + "/")), None)


def includes():
    """Each file of the product with each header that it includes."""
    for folder in sorted(TOP_FOLDERS):
        for file in sorted([*(ROOT / folder).rglob("*.h"), *(ROOT / folder).rglob("*.cpp")]):
            for header in re.findall(r'^#include ["<](.+)[">]', file.read_text(encoding="utf-8"), re.MULTILINE):
                yield file.relative_to(ROOT).as_posix(), header


class Layers(unittest.TestCase):
    def test_no_layer_includes_a_later_one(self):
        own = [(file, header) for file, header in includes() if header.partition("/")[0] in TOP_FOLDERS]
        self.assertTrue(own)
        for file, header in own:
            self.assertLessEqual(LAYERS.index(layer_of(header)), LAYERS.index(layer_of(file)), f"{file}: {header}")

    def test_no_include_climbs_out_of_its_folder(self):
        self.assertEqual([(file, header) for file, header in includes() if ".." in header], [])

    def test_llvm_and_antlr_each_stay_in_one_layer(self):
        for prefixes, layer in [(("llvm/",), "compiler/codegen"), (("antlr4", "BwChain"), "compiler/syntax")]:
            self.assertEqual({layer_of(file) for file, header in includes() if header.startswith(prefixes)}, {layer})


if __name__ == "__main__":
    main()
