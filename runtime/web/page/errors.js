// The error stack of a DTP.

import { errorDtpButton } from "./actions.js";
import { addressOf, objectAddress } from "./address.js";
import { get } from "./api.js";
import { h } from "./dom.js";
import { counted } from "./format.js";
import { empty, heading, isPhone, lastOffset, link, pageSize, pager } from "./parts.js";
import { recordCard, recordTable, repairHint } from "./records.js";
import { badge } from "./status.js";

export const errorsView = {
  section: "flow",
  async load({ name, offset }) {
    const pageAt = (start) => get("errors", { dtp: name, offset: start, limit: pageSize });
    const stack = await pageAt(offset);
    // A repair can take away the page that is on show.
    return stack.total > 0 && stack.rows.length === 0 ? pageAt(lastOffset(stack.total)) : stack;
  },
  draw(stack, address, { script }) {
    const { dtp, source, target, total } = stack;
    const records = isPhone() ? stack.rows.map((row) => recordCard(stack.columns, row)) : recordTable(stack);
    return [
      heading({
        trail: [link(addressOf("flow"), "Data flow")],
        title: `Error stack of ${dtp}`,
        status: total > 0 ? badge("held", counted(total, "record")) : badge("green", "Empty"),
        facts: [["From ", link(objectAddress(source), source), " to ", link(objectAddress(target), target)]],
        actions: total > 0 && errorDtpButton(dtp, true),
      }),
      repairHint(script, stack),
      h("section.card", total > 0 ? [records, pager(address, stack)] : empty("No record waits for repair.")),
    ];
  },
};
