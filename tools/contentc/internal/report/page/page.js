// Fills the page from `simulation`, which is the JSON report.

const byId = (id) => document.getElementById(id);
const GENERATOR_LANES = 40, WORK_SHOWN = 15;

// These kinds of entry have a lane in the timeline, with a mark where each was first reached.
const FIRSTS = {
	achievement: { name: "Achievements", colour: PALETTE[5], order: 3 },
	item: { name: "New items", colour: PALETTE[6], order: 4 },
	foe: { name: "Foes first beaten", colour: PALETTE[1], order: 5 },
	dungeon: { name: "Dungeons cleared", colour: PALETTE[4], order: 6 },
	answer: { name: "Answers", colour: PALETTE[2], order: 7 },
};

// view is one run, with what is needed to draw it.
function currentView() {
	const run = simulation.runs[byId("run").value];
	const entries = new Map(run.entries.map((entry) => [entry.id, entry]));
	// An entry has one colour in every plot. Resources and what brings them are never in the same one.
	const colours = new Map();
	const isResource = (id) => entries.get(id)?.kind === "resource";
	const ids = [...new Set([...run.amounts.map((s) => s.of), ...run.income.map((s) => s.source)])];
	for (const group of [ids.filter(isResource), ids.filter((id) => !isResource(id))]) group.forEach((id, i) => colours.set(id, colour(i)));
	return {
		run, entries, isResource,
		axis: timeAxis(run.seconds, byId("axis").value === "log"),
		label: (id) => ({ name: entries.get(id)?.name ?? run.levels?.find((s) => s.of === id)?.name ?? id, colour: colours.get(id) ?? PALETTE[10] }),
	};
}

const amounts = (view, wanted) => view.run.amounts.filter((s) => wanted(s.of)).map((s) => ({ ...view.label(s.of), values: s.values.map(log10) }));
const earners = (view) => [...new Set(view.run.income.map((s) => s.of))].filter((id) => view.entries.has(id));

function income(view, id) {
	const sources = view.run.income.filter((s) => s.of === id).map((s) => ({ ...view.label(s.source), values: s.values.map(log10) }));
	return { sources, total: view.run.times.map((_, i) => logSum(sources.map((s) => s.values[i]))) };
}

// Where one job runs at a time, each income is nothing for most of the run. Its line then holds the last figure.
function steady(run, logs) {
	if (!run.entries.some((e) => e.worked)) return logs;
	let last = -Infinity;
	return logs.map((log) => {
		if (Number.isFinite(log)) last = log;
		return last;
	});
}

function drawShares(view) {
	const { sources, total } = income(view, byId("shared").value);
	// Just after a reset there is no income to share out.
	const earning = [...total.keys()].filter((i) => Number.isFinite(total[i]));
	const shares = sources.map((s) => ({ ...s, values: earning.map((i) => 10 ** (s.values[i] - total[i])) }));
	sharePlot(byId("shares"), view.axis, earning.map((i) => view.run.times[i]), shares);
}

function drawTimeline(view) {
	const lanes = new Map();
	const mark = (key, label, at, text, pale) => {
		if (!lanes.has(key)) lanes.set(key, { ...label, marks: [] });
		lanes.get(key).marks.push({ at, text, pale });
	};
	for (const { at, id, count, automatic } of view.run.purchases) {
		const entry = view.entries.get(id), text = count === "1" ? entry.name : `${entry.name} × ${amountText(log10(count))}`;
		if (entry.resets) mark(id, { name: `Reset: ${entry.name}`, colour: PALETTE[3], order: 2 }, at, text, automatic);
		else if (entry.kind === "upgrade") mark("#upgrades", { name: "Upgrades", colour: "var(--ink)", order: 1 }, at, text, automatic);
		else if (lanes.has(id) || lanes.size < GENERATOR_LANES) mark(id, { ...view.label(id), order: 0 }, at, text, automatic);
		else mark("#generators", { name: "Other generators", colour: PALETTE[10], order: 0.5 }, at, text, automatic);
	}
	for (const entry of view.run.entries.filter((e) => e.kind in FIRSTS && e.reached !== null)) {
		mark(`#${entry.kind}`, FIRSTS[entry.kind], entry.reached, entry.name);
	}
	timelinePlot(byId("timeline"), view.axis, [...lanes.values()].sort((a, b) => a.order - b.order), view.run.waits.slice(0, 3));
}

function drawTable(table, headings, rows) {
	const row = (tag, cells) => html("tr", {}, ...cells.map((cell) => html(tag, {}, cell)));
	table.replaceChildren(row("th", headings));
	for (const cells of rows) table.append(row("td", cells));
}

const SHARES_SHOWN = 6;

// serverTime rounds up, as the terminal does.
function serverTime({ catchUp, estimated }) {
	const millis = Math.ceil(catchUp * 1000);
	const text = catchUp < 0.001 ? "under 1ms" : millis < 1000 ? `${millis}ms` : timeText(millis < 10000 ? Math.ceil(millis / 100) / 10 : Math.ceil(catchUp));
	return estimated ? `${text} (estimated)` : text;
}

function drawAbsences({ run }) {
	const blame = (a) => a.costliest.slice(0, SHARES_SHOWN).map((s) => [s.name, Math.round((100 * s.work) / a.counted)])
		.filter(([, percent], i) => percent > 0 || i === 0).map(([name, percent]) => `${name} ${percent}%`).join(", ");
	const away = (a) => (timeText(a.away) === timeText(a.credited) ? timeText(a.away) : `${timeText(a.away)}, worth ${timeText(a.credited)}`);
	const work = (a) => a.work.toLocaleString("en", a.estimated ? { maximumSignificantDigits: 2 } : {});
	drawTable(byId("absences"), ["State", "Left at", "Away", "Server time", "Work", "Spent on"],
		run.absences.map((a) => [a.stage, timeText(a.at), away(a), serverTime(a), work(a), html("div", {}, blame(a), ...(a.note ? [html("p", {}, a.note)] : []))]));
}

const FILTERS = { all: () => true, reached: (e) => e.reached !== null, missed: (e) => e.reached === null, poor: (e) => e.neverWorthBuying };

function drawEntries({ run }) {
	const search = byId("search").value.trim().toLowerCase();
	const shown = run.entries.filter(FILTERS[byId("show").value]).filter((e) => `${e.id} ${e.name} ${e.kind}`.toLowerCase().includes(search));
	const amount = (text) => (text === "0" ? "" : amountText(log10(text)));
	byId("count").textContent = `${shown.length} of ${run.entries.length}, in the order reached.`;
	drawTable(byId("entries"), ["First reached", "Name", "Id", "Kind", "Bought", "At the end", "Note"],
		shown.map((e) => [e.reached === null ? "never" : timeText(e.reached), e.name, e.id, e.kind, amount(e.bought), amount(e.final), e.note ?? (e.worn ? "worn" : "")]));
}

function drawFigures({ run }) {
	const count = (filter) => run.entries.filter(filter).length;
	const resets = run.entries.filter((e) => e.resets && e.reached !== null);
	const figures = [
		[timeText(run.seconds), `played, with seed ${run.seed}`],
		[`${count(FILTERS.reached)} of ${run.entries.length}`, "entries reached"],
		[timeText(run.waits[0]?.seconds ?? 0), "longest wait"],
		resets.length ? [timeText(resets[0].reached), `first of ${resets.reduce((sum, e) => sum + Number(e.bought), 0)} resets`] : ["0", "resets"],
	];
	if (run.goal) figures.push([run.goal.reached === null ? "never" : timeText(run.goal.reached), `reached the goal ${run.goal.formula}`]);
	if (run.bot === "payback") figures.push([String(count(FILTERS.poor)), "never worth buying"]);
	const [costliest] = [...run.absences].sort((a, b) => b.work - a.work);
	if (costliest) figures.push([serverTime({ catchUp: costliest.catchUp }), costliest.estimated ? "longest catch-up, estimated" : "longest catch-up"]);
	byId("figures").replaceChildren(...figures.map(([figure, meaning]) => html("div", {}, html("b", {}, figure), meaning)));
}

function draw() {
	const view = currentView(), { run, axis } = view, chosen = byId("shared").value;
	drawFigures(view);
	linePlot(byId("resources"), axis, run.times, amounts(view, view.isResource));
	const generators = amounts(view, (id) => view.entries.get(id)?.kind === "generator"), levels = run.levels ?? [];
	linePlot(byId("generators"), axis, run.times, generators);
	linePlot(byId("levels"), axis, run.times, levels.map((s, i) => ({ name: s.name, colour: colour(i), values: s.values.map(log10) })));
	const work = run.entries.filter((e) => e.worked).sort((a, b) => b.worked - a.worked).slice(0, WORK_SHOWN);
	drawTable(byId("work"), ["Time", "Name", "Id", "Completed"], work.map((e) => [timeText(e.worked), e.name, e.id, amountText(log10(e.final))]));
	for (const [id, rows] of Object.entries({ generators, levels, work })) byId(id).parentElement.hidden = rows.length === 0;
	linePlot(byId("income"), axis, run.times, earners(view).filter(view.isResource).map((id) => ({ ...view.label(id), values: steady(run, income(view, id).total) })));
	byId("shared").replaceChildren(...earners(view).map((id) => new Option(view.label(id).name, id, false, id === chosen)));
	drawShares(view);
	drawTimeline(view);
	drawTable(byId("waits"), ["Wait", "From", "To", "Ended by"],
		run.waits.map((w) => [timeText(w.seconds), momentText(w.from), momentText(w.to), w.endedBy ? view.label(w.endedBy).name : "the end of the run"]));
	drawAbsences(view);
	drawEntries(view);
}

byId("run").append(...simulation.runs.map((run, i) => new Option(`${run.bot}/${run.habit}`, i)));
byId("run").onchange = byId("axis").onchange = draw;
byId("shared").onchange = () => drawShares(currentView());
byId("show").onchange = byId("search").oninput = () => drawEntries(currentView());
draw();
