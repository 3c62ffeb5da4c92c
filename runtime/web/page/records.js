// Records as a table or one by one. Their values are the server's texts, so no digit is lost.

import { h } from "./dom.js";
import { link, table } from "./parts.js";

const cellClass = (column) => [column.is_number && "number", "value"];

/** The engine quotes the value that it could not take. */
const isSuspect = (row, value) => value !== "" && Boolean(row.message?.includes(`\`${value}\``));

const cell = (row, index) => (isSuspect(row, row.values[index]) ? h("mark", row.values[index]) : row.values[index]);

export function recordTable({ columns, rows }, marked) {
  const hasMessages = rows.some((row) => row.message);
  const own = [
    { title: "Request", class: "number quiet place", cell: (row) => row.request },
    { title: "Record", class: "number quiet place", cell: (row) => row.record },
    hasMessages && { title: "Message", class: "words", cell: (row) => row.message },
    ...columns.map((column, index) => ({
      title: h("span", { title: column.type }, column.name),
      class: cellClass(column),
      cell: (row) => cell(row, index),
    })),
  ];
  const reveal = (element) => {
    if (!element.dataset.revealed) element.scrollIntoView({ block: "center" });
    element.dataset.revealed = "true";
  };
  const propertiesOf = (row) => (row.record === marked ? { key: "marked", "aria-current": "true", drawn: reveal } : {});
  return table("Records", own.filter(Boolean), rows, propertiesOf);
}

export function recordCard(columns, row, href) {
  const name = row.record ? `Record ${row.record} of request ${row.request}` : row.key || "A row";
  return h(
    "article.record",
    h("h4", href ? link(href, name) : name),
    h("pre.message", row.message),
    row.values
      ? h(
          "dl.fields",
          columns.map((column, index) => [h("dt", column.name), h("dd", cell(row, index))]),
        )
      : h("p.quiet", row.key, row.key && ". ", "Its other values are not at hand."),
  );
}

const shellWord = (text) => (/^[\w./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`);

/** The command that corrects the first record, to be filled in. */
export function repairHint(script, { editable, columns, rows }) {
  const row = rows.find((own) => own.record && own.values);
  if (!editable || !row) return null;
  const field = columns.find((column, index) => isSuspect(row, row.values[index]))?.name ?? "FIELD";
  const where = `${editable.request} == ${row.request} and ${editable.record} == ${row.record}`;
  const command = `bwchain run ${shellWord(script)} -e ${shellWord(`update ${editable.table} where ${where} { ${field} = VALUE }`)}`;
  return h(
    "details.hint",
    h("summary", "How to correct it"),
    h("p", "Add what is missing, mend the rule, or change the record, with the options that serve was given:"),
    h("pre.command", command),
  );
}
