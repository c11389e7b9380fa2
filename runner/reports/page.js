"use strict";

// Worst first, which is also the order of the list.
const STATUSES = ["crash", "timeout", "fail", "flaky", "error", "fixed", "known", "skip", "pass"];
const UNEXPECTED = STATUSES.slice(0, STATUSES.indexOf("known"));
const PAGE_SIZE = 200;

const find = (selector) => document.querySelector(selector);
const runs = [...document.querySelectorAll("script.run")].map((run) => JSON.parse(run.textContent));
const labelOf = (index) => `${runs.length > 1 ? `#${index + 1} ` : ""}HIP ${runs[index].stack.hip_version}, ${runs[index].stack.arch}`;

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
    row.words = [row.first.name, ...present.flatMap((test) => [test.defect, ...test.covers])].join(" ").toLowerCase();
  }
  return [...byName.values()].sort((a, b) => a.rank - b.rank);
}

function tallyBar(tests) {
  const bar = make("div", "bar");
  const words = [];
  for (const status of [...STATUSES].reverse()) {
    const count = tests.filter((test) => test.status === status).length;
    if (count === 0) continue;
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
    make("p", "faint", `${stack.device}; headers ${stack.header_version}; ${stack.compiler} ${stack.device_flags}`),
    make("p", "faint", `Level ${run.level}, seed ${run.seed}, ${run.seconds.toFixed(1)} s. ${run.started}`),
    make("div", "verdicts",
      verdict("Conformance: did every test pass?", run.verdicts.conformance),
      verdict("Regression: is all as expected?", run.verdicts.regression)),
    tallyBar(run.tests),
    !run.complete && make("p", "warning", `Incomplete: ${run.stopped ?? "the run did not end"}`),
    ...run.warnings.map((warning) => make("p", "warning", warning)));
}

function showStacks() {
  const flatten = ([key, value]) => typeof value === "object"
    ? Object.entries(value).map(([name, text]) => [`${key}: ${name}`, text]) : [[key, String(value)]];
  const facts = runs.map((run) => new Map(Object.entries(run.stack).flatMap(flatten)));
  find("#stacks table").append(headings(""));
  for (const key of new Set(facts.flatMap((map) => [...map.keys()]))) {
    const values = facts.map((map) => map.get(key) ?? "");
    const row = find("#stacks table").appendChild(tableRow("td", [key, ...values]));
    row.classList.toggle("differs", new Set(values).size > 1);
  }
}

function showAreas() {
  find("#areas").append(headings("Area"));
  for (const area of [...new Set(rows.map((row) => row.first.area))].sort()) {
    find("#area").append(new Option(area, area));
    const link = button("link", area, () => {
      setFilter("area", area);
      find("#filters").scrollIntoView();
    });
    const bars = runs.map((run) => tallyBar(run.tests.filter((test) => test.area === area)));
    find("#areas").append(tableRow("td", [link, ...bars]));
  }
}

function detailOf(test, index) {
  const block = (title, text, style) => text && make("div", "", make("span", "faint", title), make("pre", style, text));
  const defect = runs[index].defects[test.defect];
  const measured = (test.measurements ?? []).map((one) => `${one.name}: ${one.value} ${one.unit} ${one.detail}`);
  return make("div", "",
    make("p", "", badge(test.status), ` ${labelOf(index)}: ${test.seconds.toFixed(3)} s, ${test.values_checked} values checked`),
    test.defect && make("p", "warning", make("b", "", test.defect), defect?.summary && withCode(`: ${defect.summary}`),
      defect?.evidence && withCode(`\nEvidence: ${defect.evidence}`)),
    block("Promise", test.promise && `${test.promise} (${test.written_in})`), block("Source", test.source),
    block("Message", test.message), block("Calls", test.calls?.join("\n")), block("Output", test.output),
    block("Measurements", measured.join("\n")), block("Replay", test.replay, "replay"));
}

function testRow({ first, tests }, isOpen) {
  let detail = null;
  const toggle = () => {
    if (detail) {
      detail.remove();
      detail = null;
    } else {
      detail = make("tr", "detail", make("td", "", ...tests.map((test, index) => test && detailOf(test, index))));
      detail.firstChild.colSpan = row.cells.length;
      row.after(detail);
    }
    name.setAttribute("aria-expanded", detail !== null);
  };
  const name = button("link name", first.name, toggle);
  const row = tableRow("td", [name, first.area, make("span", "faint", first.covers.join(" ")),
    ...tests.map((test) => (test ? badge(test.status) : make("span", "faint", "not run")))]);
  find("#tests").append(row);
  if (isOpen) toggle();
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
    const chip = find("#statuses").appendChild(button(group, `${group || "all"} ${count}`, () => setFilter("status", group)));
    chip.setAttribute("aria-pressed", group === status);
  }

  const matching = inGroup(status);
  find("#tests").replaceChildren(headings("Test", "Area", "Covers"));
  matching.slice(0, limit).forEach((row, index) =>
    testRow(row, matching.length === 1 || (index < 3 && row.groups.has("unexpected"))));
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

const filter = new URLSearchParams(location.hash.slice(1));
const rows = collectRows();
find("#runs").append(...runs.map(runCard));
find("#search").oninput = (event) => setFilter("q", event.target.value);
find("#area").onchange = (event) => setFilter("area", event.target.value);
showStacks();
showAreas();
showTests(PAGE_SIZE);
