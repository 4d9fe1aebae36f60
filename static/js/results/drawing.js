// Draw the picture of the results. records/results_picture.py has chosen and worded all of it.

import { fit, write } from './lettering.js';

const MARGIN = 56;
const GAP = 16;
const GUTTER = 48;
const CARD_HEIGHT = 128;
const HEADING_HEIGHT = 52;
const LEAST_PODIUM = 400;

export function draw(canvas, picture, logo) {
  const pen = canvas.getContext('2d');
  const style = getComputedStyle(canvas);
  const names = ['ground', 'glow', 'text', 'quiet', 'accent', 'veil'];
  const colours = Object.fromEntries(names.map((name) => [name, style.getPropertyValue(`--${name}`).trim()]));
  const sheet = { pen, colours, width: canvas.width - 2 * MARGIN };
  drawBackdrop(sheet, canvas);
  const top = drawHeading(sheet, picture, logo) + 24;
  let bottom = canvas.height - MARGIN;
  if (picture.cards.length) {
    drawCards(sheet, picture.cards, bottom - CARD_HEIGHT);
    bottom -= CARD_HEIGHT + 28;
  }
  drawPlaces(sheet, picture, top, bottom);
  const footnote = fit(pen, picture.footnote, { width: sheet.width, size: 26, colour: colours.quiet });
  write(pen, footnote, canvas.width - MARGIN, canvas.height - MARGIN / 2, 'right');
}

// The rows grow up to a limit, and the podium takes whatever they leave.
function drawPlaces(sheet, { podium, columns, is_stacked: isStacked }, top, bottom) {
  const bands = (isStacked ? columns.map((column) => [column]) : [columns]).filter((band) => band.length);
  const lengths = bands.map((band) => Math.max(...band.map(({ rows, more }) => rows.length + Boolean(more))));
  const rows = lengths.reduce((sum, length) => sum + length, 0);
  const headings = bands.length * (HEADING_HEIGHT + GAP);
  const forRows = bottom - top - headings - (podium.length && LEAST_PODIUM);
  const rowHeight = Math.min(podium.length ? 68 : 170, forRows / rows);
  let y = podium.length ? bottom - rows * rowHeight - headings : top;
  if (podium.length) drawPodium(sheet, podium, top, y);
  bands.forEach((band, n) => {
    y += GAP;
    share(sheet, band, GUTTER, (column, x, width) => drawColumn(sheet, column, { x, y, width, rowHeight }));
    y += HEADING_HEIGHT + lengths[n] * rowHeight;
  });
}

// Give each item an equal share of the width.
function share(sheet, items, gap, drawItem) {
  const width = (sheet.width + gap) / items.length - gap;
  items.forEach((item, n) => drawItem(item, MARGIN + n * (width + gap), width));
}

function caption({ pen, colours }, text, width) {
  const spacing = /^[\p{Script=Latin}\P{Letter}]*$/u.test(text) ? 2 : 0; // Spacing would pull Arabic letters apart.
  return fit(pen, text.toUpperCase(), { width, size: 24, height: 42, weight: 600, spacing, colour: colours.quiet });
}

function panel({ pen, colours }, x, y, width, height, corners) {
  pen.fillStyle = colours.veil;
  pen.beginPath();
  pen.roundRect(x, y, width, height, corners);
  pen.fill();
}

function drawBackdrop({ pen, colours }, { width, height }) {
  const glow = pen.createRadialGradient(width / 2, height * 0.36, 0, width / 2, height * 0.36, height * 0.62);
  glow.addColorStop(0, colours.glow);
  glow.addColorStop(1, colours.ground);
  pen.fillStyle = glow;
  pen.fillRect(0, 0, width, height);
}

// Returns the height at which it ends.
function drawHeading(sheet, { club, title, facts, notes }, logo) {
  const { pen, colours } = sheet;
  let width = sheet.width;
  if (logo) {
    const scale = Math.min(220 / logo.width, 124 / logo.height);
    pen.imageSmoothingQuality = 'high';
    pen.drawImage(logo, MARGIN + width - logo.width * scale, MARGIN - 6, logo.width * scale, logo.height * scale);
    width -= logo.width * scale + 28;
  }
  let y = MARGIN - 6;
  for (const block of [
    caption(sheet, club, width),
    fit(pen, title, { width, size: 68, height: 100, weight: 700, colour: colours.text }),
    fit(pen, facts, { width, size: 32, height: 60, colour: colours.quiet }),
    fit(pen, notes, { width, size: 30, height: 56, weight: 600, colour: colours.accent }),
  ]) {
    write(pen, block, MARGIN, y + block.height / 2);
    y += block.height && block.height + 5;
  }
  return y;
}

function drawPodium(sheet, podium, top, bottom) {
  const { pen, colours } = sheet;
  const scale = Math.min(2.2, (bottom - top) / LEAST_PODIUM) ** 0.75;
  const fromLeft = [...podium.filter((_, n) => n % 2).reverse(), ...podium.filter((_, n) => n % 2 === 0)];
  const steps = [];
  share(sheet, fromLeft, GAP, (step, x, width) => {
    const isWinner = step.place === 1;
    const box = (size, height) => ({ width: width - 12, size: size * scale, height: height * scale });
    const blocks = [
      fit(pen, step.bounties, { ...box(26, 30), colour: colours.quiet }),
      fit(pen, step.prize, { ...box(step.name ? 44 : 72, 84), weight: 600, colour: colours.text }),
      fit(pen, step.name, { ...box(isWinner ? 88 : 60, 132), weight: 700, colour: isWinner ? colours.accent : colours.text }),
    ].filter((block) => block.height);
    const words = blocks.reduce((sum, block) => sum + block.height + 4, 12);
    steps.push({ ...step, x, width, blocks, words, rise: [1, 0.72, 0.52][step.place - 1] });
  });
  const tallest = Math.min(...steps.map(({ words, rise }) => (bottom - top - words) / rise), (bottom - top) * 0.56);
  for (const { place, label, x, width, blocks, rise } of steps) {
    let y = bottom - tallest * rise;
    panel(sheet, x, y, width, tallest * rise, [20, 20, 0, 0]);
    const colour = place === 1 ? colours.accent : colours.quiet;
    const block = fit(pen, label, { width: width - 24, size: Math.min(50 * scale, width / 4.8), weight: 700, colour });
    write(pen, block, x + width / 2, y + Math.min(56 * scale, (tallest * rise) / 2), 'center');
    y -= 12;
    for (const words of blocks) {
      write(pen, words, x + width / 2, y - words.height / 2, 'center');
      y -= words.height + 4;
    }
  }
}

function drawColumn(sheet, { heading, aside, rows, more }, { x, y, width, rowHeight }) {
  const { pen, colours } = sheet;
  const right = caption(sheet, aside, width / 2);
  write(pen, right, x + width, y + HEADING_HEIGHT / 2, 'right');
  write(pen, caption(sheet, heading, width - right.width - GAP), x, y + HEADING_HEIGHT / 2);
  const size = Math.round(Math.min(width / 13, 64, rowHeight * 0.5 + 7));
  const labels = rows.map((row) => fit(pen, row.label, { width: size * 2.6, size: size - 2, colour: colours.quiet }));
  const indent = Math.max(...labels.map((label) => label.width)) + GAP;
  const middle = (n) => y + HEADING_HEIGHT + (n + 0.5) * rowHeight;
  rows.forEach((row, n) => {
    write(pen, labels[n], x, middle(n));
    drawRow(sheet, row, { x: x + indent, y: middle(n), width: width - indent, height: rowHeight - 4, size });
    pen.fillStyle = colours.veil;
    pen.fillRect(x, Math.round(middle(n) + rowHeight / 2) - 1, width, 2);
  });
  write(pen, fit(pen, more, { width, size: size - 4, colour: colours.quiet }), x, middle(rows.length));
}

function drawRow({ pen, colours }, { name, figure, move, climb, bounties }, { x, y, width, height, size }) {
  const sum = fit(pen, figure, { width: width * 0.5, height, size, weight: 600, colour: colours.text });
  write(pen, sum, x + width, y, 'right');
  let room = width - (sum.width && sum.width + GAP);
  const extra = fit(pen, bounties, { width: Math.min(room * 0.45, size * 6), height, size: size * 0.75, colour: colours.quiet });
  write(pen, extra, x + room, y, 'right');
  room -= extra.width && extra.width + GAP;
  // A triangle stands for the words "up" and "down".
  const colour = climb > 0 ? colours.accent : colours.quiet;
  const moved = fit(pen, climb ? String(Math.abs(climb)) : move, { width: 70, size: size * 0.85, weight: 600, colour });
  const side = climb ? size * 0.55 : 0;
  room -= moved.width && moved.width + side + GAP;
  const who = fit(pen, name, { width: room, height, size, weight: 600, colour: colours.text });
  write(pen, who, x, y);
  const left = x + who.width + 12;
  write(pen, moved, left + side + 4, y);
  if (climb) {
    const base = y + Math.sign(climb) * side * 0.45;
    pen.fill(new Path2D(`M${left} ${base}h${side}L${left + side / 2} ${2 * y - base}z`));
  }
}

function drawCards(sheet, cards, y) {
  const { pen, colours } = sheet;
  share(sheet, cards, GAP, ({ heading, text }, x, width) => {
    panel(sheet, x, y, width, CARD_HEIGHT, 20);
    write(pen, caption(sheet, heading, width - 52), x + 26, y + 34);
    write(pen, fit(pen, text, { width: width - 52, size: 38, height: 66, weight: 700, colour: colours.text }), x + 26, y + 84);
  });
}
