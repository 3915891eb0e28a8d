"use strict";

// Text from a trace enters the page only as text nodes, never as markup.
function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter(Boolean));
  return node;
}

const pageSize = 100;
const filterNames = ["object", "controller", "type", "text"];
const count = (n) => n.toLocaleString("en");
const seconds = (ns) => (ns / 1e9).toFixed(3) + "s";
const span = (ns) => (ns < 1e9 ? Math.round(ns / 1e6) + "ms" : +(ns / 1e9).toFixed(2) + "s");
const words = (...parts) => parts.filter(Boolean).join(" ");
const because = (text) => (text ? ": " + text : "");

// Each of these tells a record of its type as a row. The trace stores a reconcile as "pass".
const tellers = {
  start: (s) => ({ text: `Run of ${s.scenario} begins, with the clock at ${s.date}`, landmark: true }),
  step: (s) => ({ who: "scenario", text: words(s.action, s.detail, s.rested && "(at rest)"), landmark: true }),
  process: (p) => ({
    text: words("process", p.restart ? "restarted" : p.event, p.version) + because(p.detail),
    landmark: true, trouble: p.event === "crashed" || p.event === "killed",
  }),
  pass: (p) => ({
    type: "pass", cause: p.causes?.at(-1),
    text: words(`reconcile begins (${p.trigger}${p.inferred ? ", inferred" : ""})`, p.waited >= 1e6 && `after ${span(p.waited)} in the queue`),
  }),
  passEnd: (e) => ({
    type: "pass", trouble: e.outcome === "error" || e.outcome === "panic",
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
  log: (l) => ({ type: "log", text: "log: " + l.text, trouble: l.isError }),
  panic: (p) => ({
    trouble: true, landmark: true,
    text: words("panic:", p.value, p.stack?.[0] && `at ${p.stack[0].file}:${p.stack[0].line}`, p.recovered && "(recovered)"),
  }),
  fault: (f) => ({ who: "fault", text: words(f.type, f.process && "on " + f.process, f.for && "for " + span(f.for)) + because(f.detail), trouble: true }),
  condition: (c) => ({ who: "scenario", text: `${c.kind} "${c.name}" ${c.met ? "met" : "not met"}${because(c.detail)}`, fields: c.fields, trouble: !c.met, landmark: true }),
  note: (n) => ({ text: n.text, trouble: n.cannotJudge, landmark: true }),
  end: (e) => ({ text: e.atRest ? `Run ends, at rest since ${seconds(e.restSince)}` : "Run ends, not at rest" + because(e.restless), landmark: true }),
};

const plainName = (ref) => (ref ? words(ref.kind, ref.name && (ref.namespace ? `${ref.namespace}/${ref.name}` : ref.name)) : "");

async function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (c) => c.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).text();
}

// A sort is what the filters ask of an event, as omitted.go has it. An event whose sort is not known may match any filter.
const unknown = {};

// Each row has `before`: the sorts and counts of the events that are left out just before it.
async function readRun(host) {
  const lines = (await unpack(host.dataset.events)).split("\n").filter(Boolean);
  const omitted = host.dataset.omitted ? JSON.parse(await unpack(host.dataset.omitted)) : { sorts: [], lines: [] };
  const sorts = omitted.sorts.map((sort) => (sort.type ? sort : unknown));
  const reconciles = new Map();
  let previous = 0;
  const rows = lines.map((line, n) => {
    const record = JSON.parse(line);
    const type = Object.keys(record).find((key) => Object.hasOwn(tellers, key));
    const body = record[type] ?? {};
    if (type === "pass") reconciles.set(record.id, body);
    const [own, ...gap] = omitted.lines[n] ?? [];
    const { key, process, controller } = [sorts[own], type === "pass" ? body : reconciles.get(body.pass), body].find((s) => s && s !== unknown);
    const row = { id: record.id, at: record.at, key, process, controller, object: body.object, before: [], ...tellers[type]?.(body) };
    row.cause ??= body.pass;
    for (let i = 0; i < gap.length; i += 2) row.before.push([sorts[gap[i]], gap[i + 1]]);
    if (!gap.length && record.id > previous + 1) row.before.push([unknown, record.id - previous - 1]);
    previous = record.id;
    return row;
  });
  const all = [...rows, ...sorts.filter((sort) => sort !== unknown)];
  const manyClusters = new Set(all.map((sort) => sort.object?.cluster).filter(Boolean)).size > 1;
  const fullName = (ref) => words(manyClusters && ref?.cluster && ref.cluster + ":", plainName(ref));
  for (const sort of all) {
    sort.object ??= sort.key;
    sort.name = fullName(sort.object);
    sort.keyName = fullName(sort.key);
    sort.who ??= sort.controller && sort.controller !== sort.process ? `${sort.process} / ${sort.controller}` : sort.process;
  }
  return { rows, all };
}

// A name may leave out the cluster, or be that of a whole kind. A reconcile's key may not know its kind.
const isNamed = (ref, fullName, wanted) =>
  Boolean(ref) && (fullName === wanted || plainName(ref) === wanted || ref.kind === wanted || (!ref.kind && wanted.endsWith(" " + plainName(ref))));

// An object's events are those on it, and but for its history, all that its reconciles did.
const isOfSort = (sort, { object, controller, type }) =>
  (!object || isNamed(sort.object, sort.name, object) || (type !== "change" && isNamed(sort.key, sort.keyName, object))) &&
  (!controller || sort.who === controller || sort.process === controller) &&
  (!type || type === "trouble" || sort.type === type);

const searchable = (row) =>
  (row.search ??= words(row.who, row.text, row.name, ...(row.fields ?? []).flatMap((f) => [f.path, f.old, f.new, f.oldPart, f.newPart])).toLowerCase());

// select gives the rows that a view matches, each with the gap before it, and the gap after the last. A gap counts
// the events left out that do match as `sure`, and those that may as `unsure`, since their text is not at hand.
function select(rows, view) {
  const text = view.text?.toLowerCase();
  const byContent = Boolean(text) || view.type === "trouble";
  const filtered = filterNames.some((name) => view[name]);
  const matches = [];
  let gap = { sure: 0, unsure: 0 };
  for (const row of rows) {
    for (const [sort, n] of row.before) {
      if (sort === unknown) gap[filtered ? "unsure" : "sure"] += n;
      else if (isOfSort(sort, view)) gap[byContent ? "unsure" : "sure"] += n;
    }
    if (isOfSort(row, view) && (view.type !== "trouble" || row.trouble) && (!text || searchable(row).includes(text))) {
      matches.push({ row, gap });
      gap = { sure: 0, unsure: 0 };
    }
  }
  return { matches, after: gap };
}

// The view lives in the URL and nowhere else: the filters, and as IDs of events, `from` for the first row,
// `event` for the one that is marked, and `open` for those whose whole object is shown.
const isInUrl = () => /^#timeline(\?|$)/.test(location.hash);
const currentView = () => Object.fromEntries(new URLSearchParams(isInUrl() ? location.hash.slice("#timeline".length) : ""));
const urlOf = (view) => "#timeline?" + new URLSearchParams(Object.entries(view).filter(([, value]) => value));
const filtersOf = (view) => Object.fromEntries(filterNames.map((name) => [name, view[name]]));
const openIn = (view) => (view.open ?? "").split("-").filter(Boolean).map(Number);

function difference(field) {
  return element("div", { className: "diff" }, element("code", {}, field.path),
    field.reordered && element("span", { className: "quiet" }, " the same items in another order"),
    field.old && element("del", {}, field.oldPart ?? field.old), field.new && element("ins", {}, field.newPart ?? field.new));
}

function wholeObject(row, view) {
  const text = element("pre", {});
  const details = element("details", { open: openIn(view).includes(row.id) }, element("summary", { className: "quiet" }, "whole object"), text);
  const fill = () => (text.textContent = details.open ? JSON.stringify(row.content, null, 2) : "");
  fill();
  details.addEventListener("toggle", () => {
    fill();
    const now = currentView();
    if (openIn(now).includes(row.id) === details.open) return;
    const others = openIn(now).filter((id) => id !== row.id);
    history.replaceState(null, "", urlOf({ ...now, open: (details.open ? [...others, row.id] : others).join("-") }));
  });
  return details;
}

function gapLines({ sure, unsure }) {
  if (!sure && !unsure) return [];
  const text = unsure ? `${count(sure + unsure)} events that may match are only in trace.jsonl` : `${count(sure)} more only in trace.jsonl`;
  return [element("tr", { className: "gap" }, element("td", { colSpan: 4 }, text))];
}

class Timeline {
  constructor(host, { rows, all }) {
    this.host = host;
    this.rows = rows;
    this.ids = new Set(rows.map((row) => row.id));
    this.form = host.querySelector("form");
    this.status = host.querySelector("[role=status]");
    this.offer("object", all.filter((sort) => sort.object?.name).map((sort) => sort.name));
    this.offer("controller", all.map((sort) => sort.who));
    this.form.addEventListener("submit", (event) => event.preventDefault());
    this.form.addEventListener("input", ({ target }) => {
      // Back undoes a search as a whole, not letter by letter.
      const typing = target.name === "text" && currentView().text && target.value;
      history[typing ? "replaceState" : "pushState"](null, "", urlOf(Object.fromEntries(new FormData(this.form))));
      this.show();
    });
    addEventListener("hashchange", () => this.visit());
    this.visit();
  }

  offer(name, values) {
    const select = this.form.elements[name];
    for (const { value } of select.options) values = values.filter((other) => other !== value);
    for (const value of [...new Set(values)].filter(Boolean).sort()) select.append(new Option(value, value));
  }

  // visit shows the view that a link, a reload or Back has led to, and takes the reader there.
  visit() {
    const view = currentView();
    // A link from another run may name what this one does not have.
    for (const name of ["object", "controller", "type"]) this.offer(name, [view[name]]);
    for (const name of filterNames) this.form.elements[name].value = view[name] ?? "";
    this.show();
    if (!isInUrl()) return;
    const marked = this.host.querySelector(".here") ?? this.host.querySelector("details[open]")?.closest("tr");
    if (marked) marked.scrollIntoView({ block: "center" });
    else this.host.scrollIntoView();
    if (marked || !this.host.contains(document.activeElement)) (marked ?? this.status).focus({ preventScroll: true });
  }

  show() {
    const view = currentView();
    const { matches, after } = select(this.rows, view);
    const indexOf = (id) => matches.findIndex(({ row }) => row.id >= Number(id));
    const marked = indexOf(view.event);
    const first = Math.max(0, view.from ? indexOf(view.from) : marked - 10);
    const end = Math.min(first + pageSize, matches.length);
    const lines = matches.slice(first, end).flatMap(({ row, gap }, i) => [...gapLines(gap), this.line(row, view, first + i === marked)]);
    this.host.querySelector("tbody").replaceChildren(...lines, ...(end === matches.length ? gapLines(after) : []));

    // These stay links, so that focus is not lost at either end.
    for (const [id, possible, to] of [["earlier", first > 0, Math.max(0, first - pageSize)], ["later", end < matches.length, end]]) {
      const link = document.getElementById(id);
      link.href = urlOf(possible ? { ...filtersOf(view), from: matches[to].row.id } : view);
      link.setAttribute("aria-disabled", String(!possible));
    }
    const missing = (kind, upTo) => matches.slice(0, upTo).reduce((sum, { gap }) => sum + gap[kind], upTo === matches.length ? after[kind] : 0);
    const [sure, unsure] = [missing("sure", matches.length), missing("unsure", matches.length)];
    const from = first > 0 ? first + missing("sure", first) : 0;
    this.status.textContent = words(
      matches.length + sure > 0
        ? `Events ${count(from + 1)} to ${count(end + missing("sure", end))} of ${unsure ? "at least " : ""}${count(matches.length + sure)}.`
        : "No event on this page matches.",
      sure > 0 && `${count(sure)} of them are only in trace.jsonl.`,
      unsure > 0 && `Up to ${count(unsure)} more are only in trace.jsonl.`);
  }

  line(row, view, marked) {
    const link = (className, text, title, to) => element("a", { className, title, href: urlOf(to) }, text);
    const line = element("tr", { className: words(row.trouble && "trouble", row.landmark && "landmark", marked && "here"), tabIndex: -1 },
      element("td", { className: "n" }, link("at", seconds(row.at), "Link to this event", { ...filtersOf(view), event: row.id })),
      element("td", {}, row.who),
      element("td", {}, row.text,
        this.ids.has(row.cause) && link("cause", "why?", "Go to the cause", { event: row.cause }),
        ...(row.fields ?? []).map(difference), row.content && wholeObject(row, view)),
      element("td", {}, row.object?.name ? link("history", row.name, "Show this object's history", { object: row.name, type: "change" }) : row.name));
    line.dataset.id = row.id;
    return line;
  }
}

const host = document.getElementById("timeline");
readRun(host).then((run) => new Timeline(host, run));
