"""Input files for orders.chain, and a way to see all that its warehouse holds."""

from harness import HERE, Site, selects

SCRIPT = (HERE / "orders.chain").read_text()
HEADER = "mode,doc,region,quantity"
PASS_ON = "run to_orders; activate orders; run to_sales"
NIGHT = f"load items; {PASS_ON}"

# Request numbers are left out because a crash may leave gaps, and red requests because a failure may add one.
EVERYTHING = selects(
    "mode, doc, region, quantity from items",
    "recordmode, doc, region, quantity from orders.inbound",
    "* from orders",
    "recordmode, doc, region, quantity from orders.changelog",
    "doc, quantity, message from to_orders.errors",
    "* from sales",
    " union all select ".join(
        f'mode, rows from {store}.requests where status == "green"' for store in ("items", "orders", "sales")
    ),
)


def deliver(site: Site, day: int, *, faulty: bool = False) -> None:
    """Write the day's file, which adds 30 documents, and changes and deletes some of the day before."""
    regions = ["NORTH", "SOUTH", "EAST"]
    rows = [f",{doc},{regions[(doc + day) % 3]},{doc + day}" for doc in range(30 * day, 30 * day + 40)]
    rows.append(f"D,{30 * day - 1},,")
    if faulty:
        rows.append(f",{1000 + day},WEST,-1")
    site.write(f"items_{day}.csv", HEADER, *rows)


def run_nights(site: Site, count: int) -> None:
    for day in range(1, count + 1):
        deliver(site, day, faulty=day == 1)
        site.run(NIGHT)
