"""Makes ABAP routines of random statements, some of them unsafe. Each is refused, or keeps delta equal to full.

Usage: python abap_histories_test.py BWCHAIN_EXECUTABLE [FIRST_SEED LAST_SEED]
"""

import random
import subprocess
import sys
import tempfile
from pathlib import Path

DECLARATIONS = """
DATA: lv_total TYPE p LENGTH 8 DECIMALS 2, lv_region TYPE c LENGTH 2, lv_count TYPE i,
      ls TYPE _ty_s_tg_1, lt TYPE _ty_t_tg_1.
FIELD-SYMBOLS <r> TYPE _ty_s_tg_1.
"""

# Statements for the line <r> of a loop over the package.
SAFE_FOR_A_LINE = [
    "<r>-amount = <r>-amount * 3.",
    "<r>-amount = - <r>-amount.",
    "<r>-amount = <r>-amount / 3.",
    "<r>-amount = <r>-amount + <r>-units.",
    "lv_total = <r>-amount * '0.19'. <r>-amount = <r>-amount + lv_total.",
    "IF <r>-region = 'N'. CLEAR <r>-amount. ENDIF.",
    "IF <r>-units <> 0. <r>-amount = <r>-amount * 2. ENDIF.",
    "IF <r>-amount IS INITIAL. <r>-region = 'Z'. ENDIF.",
    "CLEAR lv_region. IF <r>-doc > 3. lv_region = 'H'. ENDIF. <r>-region = lv_region.",
    "CASE <r>-region. WHEN 'N'. <r>-region = 'S'. WHEN 'S'. CONTINUE. ENDCASE.",
    "CHECK <r>-doc <> 2.",
    "DO 2 TIMES. <r>-units = <r>-units * 2. ENDDO.",
    "TRANSLATE <r>-region TO LOWER CASE.",
]
UNSAFE_FOR_A_LINE = [
    "<r>-amount = <r>-amount + 1.",
    "<r>-amount = abs( <r>-amount ).",
    "<r>-amount = <r>-amount * <r>-units.",
    "<r>-amount = floor( <r>-amount / 7 ).",
    "<r>-units = <r>-units MOD 3.",
    "<r>-units = <r>-units DIV 2.",
    "<r>-units = 1.",
    "<r>-units = sy-tabix.",
    "<r>-amount = nmax( val1 = <r>-amount val2 = 0 ).",
    "<r>-region = |{ <r>-units }|.",
    "IF <r>-amount > 20. <r>-region = 'B'. ENDIF.",
    "IF <r>-amount > <r>-units. CLEAR <r>-units. ENDIF.",
    "IF <r>-amount = 10. CONTINUE. ENDIF.",
    "IF <r>-doc = 3. EXIT. ENDIF.",
    "IF <r>-doc = 3. RETURN. ENDIF.",
    "IF <r>-doc > 3. lv_region = 'H'. ENDIF. <r>-region = lv_region.",
    "<r>-amount = lv_total. lv_total = <r>-units.",
    "lv_total = lv_total + <r>-amount. <r>-amount = lv_total.",
    "lv_count = lv_count + 1. IF lv_count = 2. CLEAR <r>-amount. ENDIF.",
    "lv_count = lines( result_package ). <r>-amount = <r>-amount * lv_count.",
    "DO <r>-units TIMES. <r>-amount = <r>-amount * 2. ENDDO.",
    "READ TABLE result_package INTO ls INDEX 1. <r>-region = ls-region.",
    "READ TABLE result_package INTO ls WITH KEY region = 'N'. IF sy-subrc = 0. CLEAR <r>-units. ENDIF.",
    "AT FIRST. lv_count = 1. ENDAT. <r>-units = <r>-units * lv_count. lv_count = 2.",
    "IF <r>-record = 1. CLEAR <r>-amount. ENDIF.",
]
SAFE_FOR_A_PACKAGE = [
    "DELETE result_package WHERE region = 'W'.",
    "DELETE result_package WHERE amount = 0.",
    "SORT result_package BY region doc.",
    "CLEAR lt. LOOP AT result_package INTO ls WHERE doc < 6. APPEND ls TO lt. ENDLOOP. result_package = lt.",
    "lt = result_package. LOOP AT lt INTO ls. ls-region = 'T'. APPEND ls TO result_package. ENDLOOP.",
    "LOOP AT result_package INTO ls. ls-units = ls-units * 5. MODIFY result_package FROM ls. ENDLOOP.",
]
UNSAFE_FOR_A_PACKAGE = [
    "DELETE result_package WHERE amount < 15.",
    "DELETE result_package INDEX 1.",
    "DELETE ADJACENT DUPLICATES FROM result_package COMPARING region.",
    "IF lines( result_package ) > 3. CLEAR result_package. ENDIF.",
    "READ TABLE result_package ASSIGNING <r> INDEX 1. IF sy-subrc = 0. CLEAR <r>-amount. ENDIF.",
    "LOOP AT result_package INTO ls WHERE region = 'N'. DELETE result_package WHERE region = 'S'. ENDLOOP.",
    "ls-amount = 4. MODIFY result_package FROM ls TRANSPORTING amount WHERE region = 'N'.",
    "CLEAR lt. LOOP AT result_package INTO ls. lv_total = lv_total + ls-amount. APPEND ls TO lt. ENDLOOP.\n"
    "LOOP AT lt INTO ls. ls-amount = lv_total. MODIFY lt FROM ls. ENDLOOP. result_package = lt.",
]

FLOW = """
datasource items {
  from = push(); delta = aim
  mode: recordmode; key doc: numc(2); region: char(2); amount: dec(9,2); units: int
}
datastore orders { key doc: numc(2); region: char(2); amount: dec(9,2); units: int }
cube totals { key doc: numc(2); key region: char(2); amount: dec(17,2); units: int }
transformation items -> orders { corresponding }
transformation orders -> totals { corresponding; end routine abap("end.abap") }
"""


def routine(chance: random.Random, unsafe_share: float) -> str:
    def one_of(safe: list[str], unsafe: list[str]) -> str:
        return chance.choice(unsafe if chance.random() < unsafe_share else safe)

    def part() -> str:
        if chance.random() < 0.35:
            return one_of(SAFE_FOR_A_PACKAGE, UNSAFE_FOR_A_PACKAGE)
        body = [one_of(SAFE_FOR_A_LINE, UNSAFE_FOR_A_LINE) for _ in range(chance.randint(1, 3))]
        return "\n".join(["LOOP AT result_package ASSIGNING <r>.", *body, "ENDLOOP."])

    return "\n".join([DECLARATIONS, *(part() for _ in range(chance.randint(1, 3)))])


def history(chance: random.Random) -> str:
    def row(doc: int) -> str:
        mode = "D" if chance.random() < 0.2 else ""
        amount = chance.choice([0, 10, 10, 25.55, -8, 40])
        return f"| {mode} | {doc} | {chance.choice('NSW')} | {amount} | {chance.randint(-1, 4)} |"

    def load() -> str:
        rows = "\n".join(row(doc) for doc in chance.sample(range(1, 9), chance.randint(1, 6)))
        return f"insert items {{\n| mode | doc | region | amount | units |\n{rows}\n}}\nrefresh totals\n"

    return "".join(load() for _ in range(6)) + "verify totals\n"


def complaint_about(seed: int, executable: Path, folder: Path) -> str | None:
    chance = random.Random(seed)
    is_safe = seed % 2 == 0
    abap = routine(chance, 0 if is_safe else 0.3)
    (folder / "end.abap").write_text(abap, encoding="utf-8")
    (folder / "flow.chain").write_text(FLOW + history(chance), encoding="utf-8")
    command = [str(executable), "run", "flow.chain"]
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", timeout=60, check=False)
    is_refused = any(f"[{mistake}]" in done.stderr for mistake in ("sign-dependent", "package-dependent"))
    if done.returncode == 0 or (is_refused and not is_safe):
        return None
    return f"seed {seed}:{abap}\n{done.stderr}"


def main() -> int:
    executable = Path(sys.argv[1]).resolve()
    seeds = range(*map(int, sys.argv[2:4] or (0, 80)))
    with tempfile.TemporaryDirectory() as folder:
        complaints = [complaint for seed in seeds if (complaint := complaint_about(seed, executable, Path(folder)))]
    print(*complaints, f"{len(seeds)} routines, {len(complaints)} complaints", sep="\n")
    return 1 if complaints else 0


if __name__ == "__main__":
    sys.exit(main())
