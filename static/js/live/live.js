// Redraw a live page from each snapshot of its stream, and run its countdowns.

import { isHeld } from './held-rows.js';
import { ignoreTapsBriefly } from './sheets.js';

const region = document.getElementById('live');
const REACTION_MS = 500;
// The Floor tab's log moves at every command, and its buttons only open a preview.
const ROWS = 'button.row[id], li[id]:not(#latest *), .box[id], .felt[id]';
let shown = null;
let latestHtml = null;
let waiting = null;
let isPressed = false;

const timeAtEnd = (anchor, reading) => ({ time: clock.timeOfDay(anchor, serverTime.now() + reading.remaining) });
const withPause = (reading, text) => (reading.paused ? [gettext('Paused'), text].join(' · ') : text);

function describeBreak(anchor, reading) {
  if (reading.isBreak) return reading.paused ? gettext('now') : gettext('until %(time)s', timeAtEnd(anchor, reading));
  if (reading.untilBreak === null) return pgettext('breaks', 'no more');
  return gettext('in %(countdown)s', { countdown: clock.countdown(reading.untilBreak) });
}

function describeLevel(anchor, reading) {
  if (reading.isBreak) return withPause(reading, gettext('Break, then'));
  const level = gettext('Level %(level)s', reading);
  return anchor.handForHand ? [gettext('Hand for hand'), level].join(' · ') : withPause(reading, level);
}

function describeOutlook(anchor, reading) {
  const terms = clock.terms(anchor, reading.blinds);
  let coming = reading.next ? gettext('next %(blinds)s', { blinds: clock.blinds(reading.next) }) : gettext('last level');
  if (reading.untilBreak === reading.remaining) coming = gettext('break next');
  if (reading.isBreak) coming = reading.paused ? gettext('after the break') : gettext('from %(time)s', timeAtEnd(anchor, reading));
  const text = [terms, coming].filter(Boolean).join(' · ');
  return text.charAt(0).toUpperCase() + text.slice(1);
}

function describeNextGame({ blinds, next }) {
  const game = next && clock.newGame(next, blinds);
  return game ? gettext('Next game: %(game)s', { game }) : '';
}

function paint() {
  const anchor = shown.clock;
  const reading = clock.read(anchor, serverTime.now());
  const texts = {
    time: clock.countdown(reading.remaining),
    level: describeLevel(anchor, reading),
    blinds: clock.blinds(reading.blinds),
    terms: clock.terms(anchor, reading.blinds),
    nextGame: describeNextGame(reading),
    next: reading.next && !reading.isBreak ? clock.blinds(reading.next) : '–',
    rest: describeBreak(anchor, reading),
    heading: reading.isBreak ? withPause(reading, gettext('Break')) : describeLevel(anchor, reading),
    players: shown.players ?? '',
    outlook: describeOutlook(anchor, reading),
  };
  for (const element of document.querySelectorAll('[data-clock]')) {
    clock.write(element, texts[element.dataset.clock]);
  }
  for (const element of document.querySelectorAll('[data-measure]')) {
    element.style.setProperty('--letters', element.textContent.length);
  }
  for (const element of document.querySelectorAll('[data-progress]')) {
    element.style.width = `${Math.max(0, 100 - (100 * reading.remaining) / reading.length).toFixed(1)}%`;
  }
  for (const element of document.querySelectorAll('[data-penalty-ends]')) {
    clock.write(element, clock.countdown(element.dataset.penaltyEnds - reading.penaltyTime));
  }
  for (const element of document.querySelectorAll('[data-ends-after]')) {
    const endsAt = Math.max(serverTime.now(), element.dataset.notBefore ?? 0) + reading.remaining + Number(element.dataset.endsAfter);
    clock.write(element, clock.timeOfDay(anchor, endsAt));
  }
  for (const element of document.querySelectorAll('[data-time-up]')) {
    clock.write(element, String(Math.max(0, Math.ceil((element.dataset.timeUp - serverTime.now()) / 1000))));
  }
  for (const element of document.querySelectorAll('[data-counts-to]')) {
    clock.write(element, clock.countdown(element.dataset.countsTo - serverTime.now()));
  }
  for (const element of document.querySelectorAll('[data-until]')) {
    element.hidden = element.dataset.until <= serverTime.now();
  }
  document.body.classList.toggle('paused', reading.paused);
  document.body.classList.toggle('resting', reading.isBreak);
  document.body.classList.toggle('last-minute', anchor.running && reading.remaining > 0 && reading.remaining <= 60000);
}

// An element marked data-keep may hold typed text, so it is not redrawn until that attribute changes.
function mayMorph(old, fresh) {
  if (isHeld(old)) return false;
  return !old.dataset?.keep || old.dataset.keep !== fresh.dataset?.keep;
}

// Whatever the user has folded or unfolded stays that way. A new fold is still empty when it gets its attributes.
function mayUpdate(attribute, element) {
  return attribute !== 'open' || element.tagName !== 'DETAILS' || !element.hasChildNodes();
}

function show(snapshot) {
  latestHtml = snapshot.html || latestHtml;
  if (isPressed) {
    waiting = snapshot;
    return;
  }
  waiting = null;
  shown = snapshot;
  if (snapshot.html) {
    const callbacks = { beforeNodeMorphed: mayMorph, beforeNodeRemoved: (old) => !isHeld(old), beforeAttributeUpdated: mayUpdate };
    const rows = [...region.querySelectorAll(ROWS)].map((row) => [row, row.offsetTop]);
    const htmxElements = region.querySelectorAll('[hx-get], [hx-post]');
    Idiomorph.morph(region, snapshot.html, { morphStyle: 'innerHTML', callbacks });
    // If the rows have moved, a tap that was already under way would hit the wrong player.
    if (rows.some(([row, top]) => row.isConnected && row.offsetTop !== top)) ignoreTapsBriefly(REACTION_MS);
    // Morphing can turn one button into another. htmx drops the old request only if it processes that button.
    for (const element of [...htmxElements, region]) htmx.process(element);
  }
  paint();
  document.dispatchEvent(new Event('redrawn'));
}

function onRelease() {
  // The click comes just after this event, and must find the button that was pressed.
  setTimeout(() => {
    isPressed = false;
    if (waiting) show(waiting);
  }, 30);
}

region.addEventListener('pointerdown', (event) => {
  isPressed = event.button === 0 && Boolean(event.target.closest('button, a'));
});
for (const type of ['pointerup', 'pointercancel', 'blur']) addEventListener(type, onRelease);

document.addEventListener('released', () => show({ ...(waiting ?? shown), html: latestHtml }));

// A page may have a fuller form for wide screens. The cookie lets the next page begin in that form.
const { stream: usualStream, wideFrom } = document.body.dataset;
const wide = matchMedia(wideFrom ? `(min-width: ${wideFrom})` : 'not all');

function chooseStream() {
  document.body.dataset.stream = wide.matches ? `${usualStream}?wide` : usualStream;
  if (wideFrom) document.cookie = `shuffleup_wide=${wide.matches}; path=/; max-age=31536000; samesite=lax`;
}

chooseStream();

const stream = openStream({ onSnapshot: show, closeWhenHidden: true });
wide.addEventListener('change', () => {
  chooseStream();
  stream.reconnect();
});
setInterval(paint, 200);

export const latest = () => shown;

// Resolve once the page shows the command with this sequence number. Reconnect if it is slow to arrive.
export function caughtUp(sequence) {
  return new Promise((resolve) => {
    const reconnect = setTimeout(stream.reconnect, 700);
    const giveUp = setTimeout(finish, 3000);
    function finish() {
      clearTimeout(reconnect);
      clearTimeout(giveUp);
      document.removeEventListener('redrawn', check);
      resolve();
    }
    function check() {
      if (shown.sequence >= sequence) finish();
    }
    document.addEventListener('redrawn', check);
    check();
  });
}
