// An object's requests, or the records of one of them.

import { addressOf, errorsAddress, objectAddress } from "./address.js";
import { get } from "./api.js";
import { h } from "./dom.js";
import { waitingWork } from "./flow.js";
import { counted, duration, grouped } from "./format.js";
import { empty, heading, lastOffset, link, pageSize, pager, quiet, table, timeAndDistance } from "./parts.js";
import { recordTable } from "./records.js";
import { badge } from "./status.js";

function requestTable(page, address) {
  const number = ({ request, has_records }) =>
    has_records ? link(objectAddress(address.name, { request }), `Request ${request}`) : `Request ${request}`;
  const state = (request) => (request.is_purged ? "purged" : request.awaits_activation ? "not yet active" : "");
  const columns = [
    { title: "Request", class: "name", cell: number },
    { title: "Status", cell: (request) => [badge(request.status), " ", quiet(state(request))] },
    { title: "Mode", cell: (request) => request.mode },
    { title: "DTP", cell: (request) => request.dtp },
    { title: "Rows", class: "number", cell: (request) => grouped(request.rows) },
    { title: "Started", cell: (request) => timeAndDistance(request.started) },
    { title: "Duration", class: "number", cell: (request) => duration(request.seconds) },
    { title: "Message", class: "words", cell: (request) => request.message },
  ];
  if (page.total === 0) return empty("It has no requests.");
  return [table("Requests", columns, page.requests, ({ request }) => ({ key: request })), pager(address, page)];
}

function drawObject({ page, flow }, address) {
  const object = flow.objects.find(({ name }) => name === address.name) ?? {};
  const names = (title, others) =>
    others.length > 0 && [
      title,
      [...new Set(others)].map((name, index) => [index > 0 && ", ", link(objectAddress(name), name)]),
    ];
  const incoming = flow.dtps.filter((dtp) => dtp.target === address.name);
  const stackButton = (dtp) =>
    h("a.button", { href: errorsAddress(dtp.name) }, badge("held", `Error stack of ${dtp.name}`));
  return [
    heading({
      trail: [link(addressOf("flow"), "Data flow")],
      title: address.name,
      facts: [
        object.kind,
        Number.isInteger(object.rows) && counted(object.rows, "row"),
        waitingWork(object),
        names("From ", [...incoming.map((dtp) => dtp.source), ...(object.reads ?? [])]),
        names(
          "To ",
          flow.dtps.filter((dtp) => dtp.source === address.name).map((dtp) => dtp.target),
        ),
      ],
      actions: incoming.filter((dtp) => dtp.stacked > 0).map(stackButton),
    }),
    h("section.card", requestTable(page, address)),
  ];
}

function drawRequest({ records }, address) {
  return [
    heading({
      trail: [link(addressOf("flow"), "Data flow"), link(objectAddress(address.name), address.name)],
      title: `Request ${address.request}`,
      facts: [counted(records.total, "record")],
    }),
    h(
      "section.card",
      records.total > 0
        ? [recordTable(records, Number(address.record)), pager(address, records)]
        : empty("It holds no records."),
    ),
  ];
}

export const objectView = {
  section: "flow",
  async load({ name, request, record = 1, offset }) {
    if (request) {
      return {
        records: await get("records", { object: name, request, offset: offset ?? lastOffset(record), limit: pageSize }),
      };
    }
    const [page, flow] = await Promise.all([get("requests", { object: name, offset, limit: pageSize }), get("flow")]);
    return { page, flow };
  },
  draw: (data, address) => (data.records ? drawRequest : drawObject)(data, address),
};
