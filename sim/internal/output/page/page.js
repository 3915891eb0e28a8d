"use strict";

// Text from a trace enters the page only as text nodes, never as markup.
function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter(Boolean));
  return node;
}

const pageSize = 100;
const count = (n) => n.toLocaleString("en");
const seconds = (ns) => (ns / 1e9).toFixed(3) + "s";
const span = (ns) => (ns < 1e9 ? Math.round(ns / 1e6) + "ms" : +(ns / 1e9).toFixed(2) + "s");
const words = (...parts) => parts.filter(Boolean).join(" ");
const because = (text) => (text ? ": " + text : "");

// Each of these tells a record of its type as a row. `reconcile` is the one that it belongs to, which the trace stores as "pass".
const tellers = {
  start: (s) => ({ text: `Run of ${s.scenario} begins, with the clock at ${s.date}`, landmark: true }),
  step: (s) => ({ who: "scenario", text: words(s.action, s.detail, s.rested && "(at rest)"), landmark: true }),
  process: (p) => ({
    text: words("process", p.restart ? "restarted" : p.event, p.version) + because(p.detail),
    landmark: true, trouble: p.event === "crashed" || p.event === "killed",
  }),
  pass: (p) => ({
    type: "pass", object: p.key, cause: p.causes?.at(-1),
    text: words(`reconcile begins (${p.trigger}${p.inferred ? ", inferred" : ""})`, p.waited >= 1e6 && `after ${span(p.waited)} in the queue`),
  }),
  passEnd: (e, reconcile) => ({
    type: "pass", object: reconcile?.key, trouble: e.outcome === "error" || e.outcome === "panic",
    text: words(`reconcile ends after ${span(e.took ?? 0)}:`, e.outcome, e.after && span(e.after)) + because(e.error),
  }),
  read: (r) => ({
    text: words("cache read:", r.object.name ? (r.version ? "version " + r.version : "not found") : count(r.items ?? 0) + " items", r.stale && "(stale)"),
  }),
  request: (r) => ({
    type: "request", trouble: !r.code || r.code >= 400, cause: r.fault,
    text: words(r.verb, r.subresource, "→", r.code || "no reply", r.reason, r.noop && "(changed nothing)", r.dryRun && "(dry run)",
      r.throttled >= 1e6 && `(throttled ${span(r.throttled)})`) + because(r.message),
  }),
  change: (c) => ({
    type: "change", cause: c.request, fields: c.fields, content: c.content,
    text: `${{ ADDED: "created", MODIFIED: "changed", DELETED: "deleted" }[c.type]}, version ${c.version}`,
  }),
  delivery: (d) => ({ cause: d.change, text: `watch event ${d.type}, version ${d.version}` }),
  call: (c) => ({
    type: "request", trouble: Boolean(c.error) || c.code >= 400, cause: c.fault,
    text: words(`${c.service}: ${c.operation} →`, c.code || (c.error ? "failed" : "done")) + because(c.error),
  }),
  log: (l, reconcile) => ({ type: "log", object: reconcile?.key, text: "log: " + l.text, trouble: l.isError }),
  panic: (p, reconcile) => ({
    object: reconcile?.key, trouble: true, landmark: true,
    text: words("panic:", p.value, p.stack?.[0] && `at ${p.stack[0].file}:${p.stack[0].line}`, p.recovered && "(recovered)"),
  }),
  fault: (f) => ({ who: "fault", text: words(f.type, f.process && "on " + f.process, f.for && "for " + span(f.for)) + because(f.detail), trouble: true }),
  condition: (c) => ({ who: "scenario", text: `${c.kind} "${c.name}" ${c.met ? "met" : "not met"}${because(c.detail)}`, fields: c.fields, trouble: !c.met, landmark: true }),
  note: (n) => ({ text: n.text, trouble: n.cannotJudge, landmark: true }),
  end: (e) => ({ text: e.atRest ? `Run ends, at rest since ${seconds(e.restSince)}` : "Run ends, not at rest" + because(e.restless), landmark: true }),
};

function objectName(ref, manyClusters) {
  if (!ref?.kind && !ref?.name) return "";
  const name = ref.name && (ref.namespace ? `${ref.namespace}/${ref.name}` : ref.name);
  return words(manyClusters && ref.cluster && ref.cluster + ":", ref.kind, name);
}

async function readRows(packed) {
  const bytes = Uint8Array.from(atob(packed), (c) => c.charCodeAt(0));
  const text = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).text();
  const reconciles = new Map();
  const rows = [];
  for (const line of text.split("\n").filter(Boolean)) {
    const record = JSON.parse(line);
    const type = Object.keys(record).find((key) => Object.hasOwn(tellers, key));
    if (!type) continue;
    const body = record[type];
    if (type === "pass") reconciles.set(record.id, body);
    const reconcile = type === "pass" ? body : reconciles.get(body.pass);
    const process = reconcile?.process ?? body.process ?? "";
    const who = reconcile?.controller && reconcile.controller !== process ? `${process} / ${reconcile.controller}` : process;
    const row = { id: record.id, at: record.at, who, process, object: body.object, ...tellers[type](body, reconcile) };
    row.cause ??= body.pass;
    rows.push(row);
  }
  const clusters = new Set(rows.map((row) => row.object?.cluster).filter(Boolean));
  for (const row of rows) row.name = objectName(row.object, clusters.size > 1);
  return rows;
}

function difference(field) {
  return element("div", { className: "diff" }, element("code", {}, field.path),
    field.reordered && element("span", { className: "quiet" }, " the same items in another order"),
    field.old && element("del", {}, field.oldPart ?? field.old), field.new && element("ins", {}, field.newPart ?? field.new));
}

function wholeObject(content) {
  const details = element("details", {}, element("summary", { className: "quiet" }, "whole object"));
  details.addEventListener("toggle", () => details.append(element("pre", {}, JSON.stringify(content, null, 2))), { once: true });
  return details;
}

class Timeline {
  constructor(host, rows) {
    host.append(document.getElementById("timeline").content.cloneNode(true));
    this.host = host;
    this.rows = rows;
    this.ids = new Set(rows.map((row) => row.id));
    this.form = host.querySelector("form");
    this.fields = this.form.elements;
    const offer = (select, values) => {
      for (const value of [...new Set(values)].filter(Boolean).sort()) select.append(new Option(value, value));
    };
    offer(this.fields.object, rows.filter((row) => row.object?.name).map((row) => row.name));
    offer(this.fields.controller, rows.map((row) => row.who));
    this.form.addEventListener("input", () => this.filter());
    this.form.addEventListener("submit", (event) => event.preventDefault());
    this.form.addEventListener("reset", (event) => {
      event.preventDefault();
      this.choose({});
    });
    host.querySelector("[name=earlier]").addEventListener("click", () => this.show(this.first - pageSize));
    host.querySelector("[name=later]").addEventListener("click", () => this.show(this.first + pageSize));
    this.filter();
  }

  choose(values) {
    for (const name of ["object", "controller", "type", "text"]) this.fields[name].value = values[name] ?? "";
    this.filter();
  }

  filter() {
    const [object, controller, type] = ["object", "controller", "type"].map((name) => this.fields[name].value);
    const text = this.fields.text.value.toLowerCase();
    const searchable = (row) =>
      (row.search ??= words(row.who, row.text, row.name, ...(row.fields ?? []).flatMap((f) => [f.path, f.old, f.new, f.oldPart, f.newPart])).toLowerCase());
    this.matches = this.rows.filter((row) =>
      (!object || row.name === object) &&
      (!controller || row.who === controller || row.process === controller) &&
      (!type || (type === "trouble" ? row.trouble : row.type === type)) &&
      (!text || searchable(row).includes(text)));
    this.show(0);
  }

  show(first) {
    if (first >= this.matches.length && first > 0) return;
    this.first = Math.max(0, first);
    const shown = this.matches.slice(this.first, this.first + pageSize);
    const filtered = this.matches.length < this.rows.length;
    const lines = [];
    shown.forEach((row, i) => {
      const missing = i > 0 && !filtered ? row.id - shown[i - 1].id - 1 : 0;
      if (missing > 0) {
        lines.push(element("tr", { className: "gap" }, element("td", { colSpan: 4 }, `${count(missing)} events are only in trace.jsonl`)));
      }
      lines.push(this.line(row));
    });
    this.host.querySelector("tbody").replaceChildren(...lines);
    // These stay enabled, so that focus is not lost at either end.
    this.host.querySelector("[name=earlier]").ariaDisabled = String(this.first === 0);
    this.host.querySelector("[name=later]").ariaDisabled = String(this.first + pageSize >= this.matches.length);
    const total = this.rows.at(-1)?.id ?? 0;
    this.host.querySelector("[role=status]").textContent = words(
      shown.length ? `${count(this.first + 1)} to ${count(this.first + shown.length)} of ${count(this.matches.length)} events.` : "No events match.",
      total > this.rows.length && `This page holds ${count(this.rows.length)} of the run's ${count(total)}; trace.jsonl has them all.`);
  }

  line(row) {
    const button = (className, text, title, onclick) => element("button", { type: "button", className: "link " + className, title, onclick }, text);
    const history = () => {
      this.choose({ object: row.name, type: "change" });
      this.fields.object.focus();
    };
    const line = element("tr", { className: words(row.trouble && "trouble", row.landmark && "landmark"), tabIndex: -1 },
      element("td", { className: "n" }, seconds(row.at)),
      element("td", {}, row.who),
      element("td", {}, row.text,
        this.ids.has(row.cause) && button("cause", "why?", "Go to the cause", () => this.reveal(row.cause)),
        ...(row.fields ?? []).map(difference), row.content && wholeObject(row.content)),
      element("td", {}, row.object?.name ? button("history", row.name, "Show this object's history", history) : row.name));
    line.dataset.id = row.id;
    return line;
  }

  reveal(id) {
    this.choose({});
    const index = this.rows.findIndex((row) => row.id >= id);
    if (index < 0) return;
    this.show(index - 10);
    const line = this.host.querySelector(`tr[data-id="${this.rows[index].id}"]`);
    line.classList.add("here");
    line.scrollIntoView({ block: "center" });
    line.focus();
  }
}

// A timeline is unpacked when it is first opened, so a report of many runs opens at once.
const timelines = new Map();
function timelineOf(host) {
  if (!timelines.has(host)) timelines.set(host, readRows(host.dataset.trace).then((rows) => new Timeline(host, rows)));
  return timelines.get(host);
}
for (const host of document.querySelectorAll(".timeline")) host.addEventListener("toggle", () => timelineOf(host));
for (const button of document.querySelectorAll("[data-record]")) {
  button.addEventListener("click", async () => {
    const host = button.closest(".run").querySelector(".timeline");
    host.open = true;
    (await timelineOf(host)).reveal(Number(button.dataset.record));
  });
}

function openRun(hash) {
  const run = document.getElementById(hash.slice(1));
  if (!run?.matches(".run")) return;
  run.open = true;
  run.querySelector("summary").focus();
  run.scrollIntoView();
}
for (const link of document.querySelectorAll("#overview a")) link.addEventListener("click", () => setTimeout(openRun, 0, link.hash));
addEventListener("hashchange", () => openRun(location.hash));
openRun(location.hash);

// Paper cannot be clicked, so every run with a finding is printed open.
let openedForPrint = [];
addEventListener("beforeprint", () => {
  openedForPrint = [...document.querySelectorAll(".run:not([open]):has(.finding)")];
  for (const run of openedForPrint) run.open = true;
});
addEventListener("afterprint", () => {
  for (const run of openedForPrint) run.open = false;
});
