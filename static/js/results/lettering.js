// Fit text into a box on a canvas, in any script.

const LEADING = 1.12;
const LONGEST_WORD = 22; // Any amount is shorter than this, and so is never broken.
const graphemes = (text) => Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment);

function widthOf(pen, text) {
  return pen.measureText(text).width;
}

// Break at spaces and hyphens. Only a long word that is wider than the box is broken, and only if `breaksWords`.
function wrap(pen, text, width, breaksWords) {
  const isBroken = (word) => breaksWords && word.length > LONGEST_WORD && widthOf(pen, word.trimEnd()) > width;
  const pieces = text.match(/[^ ][^ -]*-* */g).flatMap((word) => (isBroken(word) ? graphemes(word) : word));
  const lines = [pieces.shift()];
  for (const piece of pieces) {
    if (widthOf(pen, (lines.at(-1) + piece).trimEnd()) <= width) lines[lines.length - 1] += piece;
    else lines.push(piece);
  }
  return lines.map((line) => line.trimEnd());
}

// Lay text out at the largest size, up to `size`, at which all of it fits. Nothing is ever cut
// off, since half an amount would be wrong, and half a name could be somebody else's.
export function fit(pen, text, { width, size, height = size * LEADING, weight = 500, colour, spacing = 0 }) {
  const block = { lines: [], width: 0, height: 0, colour };
  if (!text?.trim()) return block;
  pen.letterSpacing = `${spacing}px`;
  for (let tried = size; ; tried -= 1) {
    pen.font = `${weight} ${tried}px ${getComputedStyle(pen.canvas).fontFamily}`;
    // Text shrinks a little before it wraps, and further before a word breaks.
    const lines = tried > size * 0.8 ? [text] : wrap(pen, text, width, tried < Math.min(size * 0.62, 28));
    const used = { width: Math.max(...lines.map((line) => widthOf(pen, line))), height: lines.length * tried * LEADING };
    if ((used.width <= width && used.height <= height) || tried <= 6) {
      return { ...block, ...used, lines, font: pen.font, size: tried, spacing };
    }
  }
}

// Draw what `fit` returned, centred on the height `y`.
export function write(pen, block, x, y, align = 'left') {
  if (!block.lines.length) return;
  Object.assign(pen, { font: block.font, letterSpacing: `${block.spacing}px`, fillStyle: block.colour, textAlign: align });
  block.lines.forEach((line, n) => {
    const middle = y - block.height / 2 + (n + 0.5) * block.size * LEADING;
    // The isolate gives each line the direction of its own script.
    pen.fillText(`\u2068${line}\u2069`, x, middle + block.size * 0.36);
  });
}
