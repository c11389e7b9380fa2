"use strict";

// Worst first, which is also the order of the list.
const STATUSES = ["crash", "timeout", "fail", "flaky", "error", "fixed", "known", "skip", "pass"];
const UNEXPECTED = STATUSES.slice(0, STATUSES.indexOf("known"));
const PAGE_SIZE = 200;
const CAUSES_IN_VIEW = 10;
const RESULTS_OF_CAUSE = 20;

const find = (selector) => document.querySelector(selector);
const readAll = (kind) => [...document.querySelectorAll(`script.${kind}`)].map((node) => JSON.parse(node.textContent));
const runs = readAll("run");
const overviews = readAll("overview");
const stackOf = (index) => `HIP ${runs[index].stack.hip_version}, ${runs[index].stack.arch}`;
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

function labelOf(index) {
  if (runs.length === 1) return stackOf(index);
  const { name } = overviews[index];
  return overviews.filter((other) => other.name === name).length === 1 ? name : `${name} #${index + 1}`;
}

// Text enters the page only through append(), so none of it is ever read as HTML.
function make(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children.filter(Boolean));
  return node;
}

function button(className, text, onclick) {
  return Object.assign(make("button", className, text), { onclick });
}

const tableRow = (tag, cells) => make("tr", "", ...cells.map((cell) => make(tag, "", cell)));
const headings = (...first) => tableRow("th", [...first, ...runs.map((run, index) => labelOf(index))]);
const badge = (status) => make("span", `badge ${status}`, status);
const withCode = (text) => make("span", "", ...text.split("`").map((part, index) => (index % 2 ? make("code", "", part) : part)));
const block = (title, text, style) => text && make("div", "", make("span", "faint", title), make("pre", style, text));

// A row whose first cell opens a detail beneath it.
function appendOpenableRow(table, title, cells, detailsOf, isOpen) {
  let detail = null;
  const toggle = () => {
    if (detail) {
      detail.remove();
      detail = null;
    } else {
      detail = make("tr", "detail", make("td", "", ...detailsOf()));
      detail.firstChild.colSpan = row.cells.length;
      row.after(detail);
    }
    name.setAttribute("aria-expanded", detail !== null);
  };
  const name = button("link name", title, toggle);
  const row = table.appendChild(tableRow("td", [name, ...cells]));
  if (isOpen) toggle();
}

function chip(className, text, isPressed, onclick) {
  const node = button(className, text, onclick);
  node.setAttribute("aria-pressed", isPressed);
  return node;
}

function collectRows() {
  const byName = new Map();
  runs.forEach((run, index) => {
    for (const test of run.tests) {
      if (!byName.has(test.name)) byName.set(test.name, { first: test, tests: runs.map(() => null) });
      byName.get(test.name).tests[index] = test;
    }
  });
  for (const row of byName.values()) {
    const present = row.tests.filter(Boolean);
    row.groups = new Set(present.map((test) => test.status));
    row.rank = STATUSES.findIndex((status) => row.groups.has(status));
    if (row.groups.size > 1 || present.length < runs.length) row.groups.add("differs");
    if (row.rank < UNEXPECTED.length) row.groups.add("unexpected");
    row.words = [row.first.name, ...present.flatMap((test) => [test.defect, ...(test.other_defects ?? []), ...test.covers])].join(" ").toLowerCase();
  }
  return byName;
}

const tallyOf = (tests) => [...STATUSES].reverse()
  .map((status) => [status, tests.filter((test) => test.status === status).length]).filter(([, count]) => count !== 0);

function tallyBar(tests) {
  const bar = make("div", "bar");
  const words = [];
  for (const [status, count] of tallyOf(tests)) {
    bar.appendChild(make("span", status)).style.flexGrow = count;
    words.push(`${count} ${status}`);
  }
  return make("div", "", bar, make("span", "faint", words.join(", ") || "not run"));
}

function runCard(run, index) {
  const { stack } = run;
  const verdict = (name, value) => make("div", value, name, make("b", "", value));
  return make("article", "",
    make("h3", "", `${labelOf(index)} `, stack.simulated && make("span", "badge known", "simulated GPU")),
    make("p", "faint", `${runs.length > 1 ? `${stackOf(index)}; ` : ""}${stack.device}; headers ${stack.header_version}; ${stack.compiler} ${stack.device_flags}`),
    make("p", "faint", `Level ${run.level}, seed ${run.seed}, ${run.seconds.toFixed(1)} s. ${run.started}`),
    make("div", "verdicts",
      verdict("Conformance: is every promise kept?", run.verdicts.conformance),
      verdict("Regression: is all as expected?", run.verdicts.regression)),
    make("p", "faint", tallyOf(run.tests).map(([status, count]) => `${count} ${status}`).join(", ")),
    run.level === "smoke" && run.above_level && make("p", "faint", `The smoke level leaves out ${counted(run.above_level, "test")}, and the defects that only those show.`),
    !run.complete && make("p", "warning", `Incomplete: ${run.stopped ?? "the run did not end"}`),
    ...run.warnings.map((warning) => make("p", "warning", warning)));
}

function showStacks() {
  const flatten = ([key, value]) => typeof value === "object"
    ? Object.entries(value).map(([name, text]) => [`${key}: ${name}`, text]) : [[key, String(value)]];
  const facts = runs.map((run) => new Map(Object.entries(run.stack).flatMap(flatten)));
  find("#stacks").append(headings(""));
  for (const key of new Set(facts.flatMap((map) => [...map.keys()]))) {
    const values = facts.map((map) => map.get(key) ?? "");
    const row = find("#stacks").appendChild(tableRow("td", [key, ...values]));
    row.classList.toggle("differs", new Set(values).size > 1);
  }
}

function showAreas() {
  find("#areas").append(headings("Area"));
  for (const area of [...new Set(rows.map((row) => row.first.area))].sort()) {
    find("#area").append(new Option(area, area));
    const link = button("link", area, () => goToTests("area", area));
    const bars = runs.map((run) => tallyBar(run.tests.filter((test) => test.area === area)));
    find("#areas").append(tableRow("td", [link, ...bars]));
  }
}

function detailOf(test, index) {
  const defect = runs[index].defects[test.defect];
  const measured = (test.measurements ?? []).map((one) => `${one.name}: ${one.value} ${one.unit} ${one.detail}`);
  return make("div", "",
    make("p", "", badge(test.status), ` ${labelOf(index)}: ${test.seconds.toFixed(3)} s, ${test.values_checked} values checked`),
    test.defect && make("p", "warning", make("b", "", test.defect), defect?.summary && withCode(`: ${defect.summary}`),
      defect?.evidence && withCode(`\nEvidence: ${defect.evidence}`),
      test.other_defects && `\nAlso through: ${test.other_defects.join(", ")}`),
    block("Promise", test.promise && `${test.promise} (${test.written_in})`), block("Source", test.source),
    block("Message", test.message), block("Calls", test.calls?.join("\n")), block("Output", test.output),
    block("Measurements", measured.join("\n")), block("Replay", test.replay, "replay"));
}

function appendTestRow(table, { first, tests }, isOpen) {
  const cells = [first.area, make("span", "faint", first.covers.join(" ")),
    ...tests.map((test) => (test ? badge(test.status) : make("span", "faint", "not run")))];
  appendOpenableRow(table, first.name, cells, () => tests.map((test, index) => test && detailOf(test, index)), isOpen);
}

// Its table is filled when it is first opened, since a cause may have thousands of results.
function causeOf({ title, tests, is_basic_call: isBasicCall }, isOpen) {
  const node = make("details", "cause", make("summary", "", make("b", "", title), tests.length > 1 && make("span", "faint", ` ${tests.length} results`)));
  const fill = () => {
    node.ontoggle = null;
    const table = node.appendChild(make("table", "", headings("Test", "Area", "Covers")));
    const shown = tests.slice(0, isBasicCall ? 1 : RESULTS_OF_CAUSE);
    shown.forEach((name, index) => appendTestRow(table, rowsByName.get(name), index === 0));
    if (shown.length === tests.length) return;
    const rest = counted(tests.length - shown.length, "more result");
    node.append(make("p", "", isBasicCall ? `${rest} may all follow from that, so mend it first. ` : `And ${rest}. `,
      button("link", "List all that is unexpected", () => goToTests("status", "unexpected"))));
  };
  node.ontoggle = fill;
  node.open = isOpen;
  if (isOpen) fill();
  return node;
}

function showUnexpected() {
  const section = find("#unexpected");
  if (overviews.every(({ causes }) => causes.length === 0)) section.firstChild.append(" ", make("span", "", "nothing"));
  overviews.forEach(({ causes }, index) => {
    if (runs.length > 1 && causes.length !== 0) section.append(make("h3", "", labelOf(index)));
    const nodes = causes.map((cause) => causeOf(cause, causes.length === 1 || cause.is_basic_call));
    section.append(...nodes.slice(0, CAUSES_IN_VIEW));
    const rest = nodes.slice(CAUSES_IN_VIEW);
    if (rest.length !== 0) section.append(make("details", "", make("summary", "", counted(rest.length, "more cause")), make("div", "", ...rest)));
  });
}

// Each defect that showed in some run, with what every run saw of it. The last run that rates it describes it.
function collectDefects() {
  const byId = new Map();
  overviews.forEach((overview, index) => {
    for (const finding of overview.defects) {
      if (!byId.has(finding.id)) byId.set(finding.id, { id: finding.id, findings: runs.map(() => null) });
      const row = byId.get(finding.id);
      row.findings[index] = finding;
      if (!row.group || finding.group !== "unrated") Object.assign(row, { group: finding.group, defect: runs[index].defects[finding.id] ?? {} });
    }
  });
  return [...byId.values()].filter((row) => row.findings.some((finding) => finding?.state === "showed"));
}

function detailOfDefect({ id, defect }) {
  const facts = [["Impact", defect.basis === "cuda" && defect.impact], ["Input", defect.input], ["Wrong", defect.wrong], ["Right", defect.right],
    ["Affects", defect.affects?.includes("*") ? "any program" : defect.affects?.map((name) => `\`${name}\``).join(", ")],
    ["Workaround", defect.workaround], ["Releases", defect.releases], ["At fault", defect.at_fault], ["Evidence", defect.evidence]];
  return [...facts.map(([name, text]) => text && make("p", "", make("b", "", `${name}: `), withCode(text))),
    block(`${id}.hip`, defect.reproducer, "replay"), button("link", "List its tests", () => goToTests("q", id))];
}

function stateOf(finding) {
  if (finding?.state === "showed") return make("span", "badge known", counted(finding.tests, "test"));
  if (finding?.state === "absent") return make("span", "badge pass", "did not show");
  return make("span", "faint", finding ? "not checked" : "not in this run");
}

function showDefects(chosen) {
  const inGroup = (group) => defectRows.filter((row) => row.group === group);
  const groups = overviews[0].groups.filter((group) => inGroup(group).length !== 0);
  if (groups.length === 0) {
    find("#defects h2 span").textContent = "no listed defect showed";
    return;
  }
  chosen ??= groups[0];
  find("#groups").replaceChildren(...groups.map((group) =>
    chip("", `${group} ${inGroup(group).length}`, group === chosen, () => showDefects(group))));
  const table = find("#defects table");
  table.replaceChildren(headings("Defect", chosen === "portability" ? "What only CUDA promises, which does not fail conformance" : "Summary"));
  for (const row of inGroup(chosen)) {
    appendOpenableRow(table, row.id, [withCode(row.defect.summary ?? ""), ...row.findings.map(stateOf)], () => detailOfDefect(row), false);
  }
}

function showTests(limit) {
  const [query, area, status] = ["q", "area", "status"].map((key) => filter.get(key) ?? "");
  find("#search").value = query;
  find("#area").value = area;
  const text = query.trim().toLowerCase();
  const candidates = rows.filter((row) => (!area || row.first.area === area) && row.words.includes(text));
  const inGroup = (group) => candidates.filter((row) => !group || row.groups.has(group));

  find("#statuses").replaceChildren();
  for (const group of ["", "unexpected", "differs", ...STATUSES]) {
    const count = inGroup(group).length;
    if (count === 0 && group !== status) continue;
    find("#statuses").append(chip(group, `${group || "all"} ${count}`, group === status, () => setFilter("status", group)));
  }

  const matching = inGroup(status);
  find("#tests").replaceChildren(headings("Test", "Area", "Covers"));
  for (const row of matching.slice(0, limit)) appendTestRow(find("#tests"), row, matching.length === 1);
  find("#shown").textContent = `Showing ${Math.min(limit, matching.length)} of ${matching.length}, worst first`;
  find("#more").hidden = matching.length <= limit;
  find("#more").onclick = () => showTests(limit * 2);
}

// The filter lives in the address, so that a view can be shared.
function setFilter(key, value) {
  filter.set(key, value);
  history.replaceState(null, "", `#${filter}`);
  showTests(PAGE_SIZE);
}

function goToTests(key, value) {
  for (const other of [...filter.keys()]) filter.delete(other);
  setFilter(key, value);
  find("#filters").scrollIntoView();
}

const filter = new URLSearchParams(location.hash.slice(1));
const rowsByName = collectRows();
const rows = [...rowsByName.values()].sort((a, b) => a.rank - b.rank);
const defectRows = collectDefects();
find("#runs").append(...runs.map(runCard));
find("#search").oninput = (event) => setFilter("q", event.target.value);
find("#area").onchange = (event) => setFilter("area", event.target.value);
showUnexpected();
showDefects();
showAreas();
showTests(PAGE_SIZE);
showStacks();
if (location.hash) find("#filters").scrollIntoView();
