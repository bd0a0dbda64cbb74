// The plots. Amounts may pass 1e308, so they are only ever handled as their logarithms.
"use strict";

const WIDTH = 1120, LEFT = 150, RIGHT = WIDTH - 24, TOP = 10, AXIS = 26, TIP_LINES = 12, NARROWEST_BAND = 8;
const PALETTE = ["#3b6fd4", "#e8833a", "#2fa37c", "#d1495b", "#8a63d2", "#d9b132", "#2ba6c4", "#d667ab", "#7d9a35", "#96694b", "#6b7a99", "#1f4e8c"];

const colour = (i) => (i < PALETTE.length ? PALETTE[i] : `hsl(${(i * 137.5) % 360} 50% ${68 + (i % 3) * 5}%)`);

// Children are added as nodes or as text, never as markup.
function fill(node, attributes, children) {
	for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
	node.append(...children);
	return node;
}
const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) => fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const swatch = (background) => html("span", { class: "swatch", style: `background:${background}` });

function log10(amount) {
	const [digits, exponent = 0] = amount.split("e");
	return Math.log10(Number(digits)) + Number(exponent);
}

function logSum(logs) {
	const top = logs.reduce((a, b) => Math.max(a, b), -Infinity);
	return top === -Infinity ? top : top + Math.log10(logs.reduce((sum, log) => sum + 10 ** (log - top), 0));
}

function amountText(log) {
	if (log === -Infinity) return "0";
	if (log > -4 && log < 6) return String(Number((10 ** log).toPrecision(log < 4 ? 4 : 6)));
	const exponent = Math.floor(log + 0.0002);
	return `${Number((10 ** (log - exponent)).toPrecision(3))}e${exponent}`;
}

function timeText(seconds) {
	const units = [["d", 86400], ["h", 3600], ["m", 60], ["s", 1]];
	const i = units.findIndex(([, length]) => seconds >= length);
	if (i < 0 || i === 3) return `${Number(seconds.toFixed(1))}s`;
	const rest = Math.floor((seconds % units[i][1]) / units[i + 1][1]);
	return Math.floor(seconds / units[i][1]) + units[i][0] + (rest ? ` ${rest}${units[i + 1][0]}` : "");
}

// momentText has every unit down to seconds, so that the two ends of a short wait late in a run differ.
function momentText(seconds) {
	const whole = Math.floor(seconds);
	const parts = [[Math.floor(whole / 86400), "d"], [Math.floor(whole / 3600) % 24, "h"], [Math.floor(whole / 60) % 60, "m"], [whole % 60, "s"]];
	return seconds < 60 ? timeText(seconds) : parts.filter(([count]) => count).map((part) => part.join("")).join(" ");
}

const ROUND_TIMES = [1, 10, 60, 300, 900, 3600, 3 * 3600, 8 * 3600, ...[1, 3, 7, 30, 100, 365, 3650, 36500].map((days) => days * 86400)];

function timeAxis(length, logarithmic) {
	const warp = logarithmic ? (t) => Math.log1p(t / Math.min(10, length / 10)) : (t) => t;
	const x = (t) => LEFT + ((RIGHT - LEFT) * warp(t)) / warp(length);
	const step = ROUND_TIMES.find((t) => length / t <= 12) ?? length;
	const ticks = logarithmic ? [0, ...ROUND_TIMES.filter((t) => t > 1 || length < 60)] : Array.from({ length: 13 }, (_, i) => i * step);
	return { x, ticks: ticks.filter((t) => t <= length) };
}

// frame draws the axes. A label is a height and its text.
function frame(place, axis, height, labels) {
	const title = place.parentElement.querySelector("h2").firstChild.textContent.trim();
	const plot = svg("svg", { viewBox: `0 0 ${WIDTH} ${height + AXIS}`, role: "img", "aria-label": `A plot: ${title}` });
	for (const t of axis.ticks) {
		const x = axis.x(t);
		plot.append(svg("line", { class: "grid", x1: x, x2: x, y1: TOP, y2: height }), svg("text", { x, y: height + 18, "text-anchor": "middle" }, timeText(t)));
	}
	for (const [y, text] of labels) {
		const fitting = text.length > 21 ? `${text.slice(0, 20)}…` : text;
		plot.append(svg("line", { class: "grid", x1: LEFT, x2: RIGHT, y1: y, y2: y }), svg("text", { x: LEFT - 10, y: y + 4, "text-anchor": "end" }, fitting));
	}
	return plot;
}

// explainOnHover shows the lines that describe returns for a point of the plot.
function explainOnHover(plot, height, describe) {
	const tip = document.getElementById("tip");
	const cursor = plot.appendChild(svg("line", { class: "cursor", y1: TOP, y2: height, visibility: "hidden" }));
	plot.onpointermove = (event) => {
		const box = plot.getBoundingClientRect(), scale = WIDTH / box.width;
		const x = Math.min(RIGHT, Math.max(LEFT, (event.clientX - box.left) * scale));
		const lines = describe(x, (event.clientY - box.top) * scale);
		fill(cursor, { x1: x, x2: x, visibility: "visible" }, []);
		tip.replaceChildren(...lines.slice(0, TIP_LINES).map((line) => html("div", {}, ...line)));
		tip.hidden = lines.length === 0;
		tip.style.left = `${event.clientX + (event.clientX > innerWidth / 2 ? -tip.offsetWidth - 16 : 16)}px`;
		tip.style.top = `${Math.min(event.clientY + 12, innerHeight - tip.offsetHeight - 8)}px`;
	};
	plot.onpointerleave = () => {
		tip.hidden = true;
		cursor.setAttribute("visibility", "hidden");
	};
}

// readOut describes the sample under the pointer, the largest values first.
function readOut(xs, times, series, write) {
	return (x) => {
		const i = Math.max(0, xs.findLastIndex((at) => at <= x));
		const lines = series.map((s) => [s, s.values[i]]).filter(([, value]) => write(value)).sort((a, b) => b[1] - a[1]);
		return [[html("b", {}, timeText(times[i]))], ...lines.map(([s, value]) => [swatch(s.colour), `${s.name}: ${write(value)}`])];
	};
}

function logScale(series, height) {
	let low = Infinity, high = -Infinity;
	for (const log of series.flatMap((s) => s.values).filter(Number.isFinite)) [low, high] = [Math.min(low, log), Math.max(high, log)];
	if (low > high) [low, high] = [0, 1];
	// Crumbs left after a purchase would stretch the axis for nothing.
	low = Math.max(low, Math.min(high - 3, -1));
	const rough = Math.max(1, (high - low) / 8), size = 10 ** Math.floor(Math.log10(rough));
	const step = size * [1, 2, 5, 10].find((factor) => factor * size >= rough);
	low = step > 2 && low >= -1 ? Math.max(0, Math.floor(low / step) * step) : Math.floor(low / step) * step;
	high = Math.max(low + step, Math.ceil(high / step) * step);
	const y = (log) => height - ((height - TOP) * (Math.max(log, low) - low)) / (high - low);
	const ticks = Array.from({ length: Math.round((high - low) / step) + 1 }, (_, i) => low + i * step);
	return { y, labels: ticks.map((log) => [y(log), amountText(log)]) };
}

const point = (x, y) => `${x.toFixed(1)},${y.toFixed(1)}`;
const nothing = () => html("p", {}, "Nothing to show.");

// crests picks the highest sample of every few pixels, so that spending and resets do not blot a line out.
function crests(xs, logs) {
	const highest = new Map();
	for (let i = logs.findIndex(Number.isFinite); i < logs.length; i++) {
		const column = Math.floor(xs[i] / 4);
		if (!highest.has(column) || logs[i] >= logs[highest.get(column)]) highest.set(column, i);
	}
	return [...highest.values()];
}

// linePlot draws series whose values are logarithms.
function linePlot(place, axis, times, series) {
	if (series.length === 0) return place.replaceChildren(nothing());
	const height = 280, xs = times.map(axis.x), holder = html("div", {}), legend = html("div", { class: "legend" });
	const draw = () => {
		const shown = series.filter((s) => !s.hidden), scale = logScale(shown, height), plot = frame(place, axis, height, scale.labels);
		for (const s of shown) {
			const points = crests(xs, s.values).map((i) => point(xs[i], scale.y(s.values[i]))).join(" ");
			plot.append(svg("polyline", { points, fill: "none", stroke: s.colour, "stroke-width": 1.6, "stroke-linejoin": "round" }));
		}
		explainOnHover(plot, height, readOut(xs, times, shown, (log) => Number.isFinite(log) && amountText(log)));
		holder.replaceChildren(plot);
	};
	for (const s of series) {
		const button = legend.appendChild(html("button", { "aria-pressed": true }, swatch(s.colour), s.name));
		button.onclick = () => {
			s.hidden = !s.hidden;
			button.setAttribute("aria-pressed", !s.hidden);
			draw();
		};
	}
	draw();
	place.replaceChildren(holder, legend);
}

// sharePlot stacks series whose values are shares of 1.
function sharePlot(place, axis, times, series) {
	if (series.length === 0) return place.replaceChildren(nothing());
	const height = 260, xs = times.map(axis.x), y = (share) => height - (height - TOP) * share;
	const plot = frame(place, axis, height, [0, 25, 50, 75, 100].map((percent) => [y(percent / 100), `${percent}%`]));
	const edge = (shares) => shares.map((share, i) => point(xs[i], y(share)));
	let below = times.map(() => 0);
	for (const s of series) {
		const above = below.map((share, i) => share + s.values[i]);
		plot.append(svg("polygon", { points: [...edge(above), ...edge(below).reverse()].join(" "), fill: s.colour, opacity: 0.88 }));
		below = above;
	}
	explainOnHover(plot, height, readOut(xs, times, series, (share) => share >= 0.0005 && `${(100 * share).toFixed(1)}%`));
	place.replaceChildren(plot, html("div", { class: "legend" }, ...series.map((s) => html("span", {}, swatch(s.colour), s.name))));
}

// timelinePlot draws lanes of marks over bands, each of which has a row below for its label. A mark has a time and a text, and may be pale.
function timelinePlot(place, axis, lanes, bands) {
	if (lanes.length === 0) return place.replaceChildren(nothing());
	const row = 20, height = TOP + row * (lanes.length + bands.length), middle = (i) => TOP + row * (i + 0.5);
	const plot = frame(place, axis, height, lanes.map((lane, i) => [middle(i), lane.name]));
	bands.forEach((band, i) => {
		const [from, to] = [axis.x(band.from), axis.x(band.to)], centre = (from + to) / 2, width = Math.max(to - from, NARROWEST_BAND);
		const left = centre > WIDTH / 2, label = { class: "wait", x: centre + (left ? -1 : 1) * (width / 2 + 4), y: middle(lanes.length + i) + 4, "text-anchor": left ? "end" : "start" };
		plot.append(svg("rect", { class: "band", x: centre - width / 2, width, y: TOP, height: middle(lanes.length + i + 0.5) - TOP }));
		plot.append(svg("text", label, `${timeText(band.seconds)} from ${momentText(band.from)}`));
	});
	lanes.forEach((lane, i) => {
		for (const pale of [true, false]) {
			const spots = new Set(lane.marks.filter((mark) => Boolean(mark.pale) === pale).map((mark) => Math.round(axis.x(mark.at))));
			const d = [...spots].map((x) => `M${x},${middle(i) - 6}v12`).join("");
			plot.append(svg("path", { d, stroke: lane.colour, "stroke-width": 1.5, opacity: pale ? 0.3 : 1 }));
		}
	});
	explainOnHover(plot, height, (x, y) => {
		const near = lanes[Math.floor((y - TOP) / row)]?.marks.filter((mark) => Math.abs(axis.x(mark.at) - x) < 4) ?? [];
		return near.map((mark) => [html("b", {}, timeText(mark.at)), ` ${mark.text}`]);
	});
	place.replaceChildren(plot);
}
