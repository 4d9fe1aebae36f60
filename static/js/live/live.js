// Keep a phone's page in step with its stream, and run its countdowns.

import { ignoreTapsBriefly } from './sheets.js';

const region = document.getElementById('live');
let shown = null;
let waiting = null;
let thumbDown = false;

function breakWords(anchor, reading) {
  if (!reading.isBreak) return reading.untilBreak === null ? 'no more' : `in ${clock.countdown(reading.untilBreak)}`;
  return reading.paused ? 'now' : `until ${clock.timeOfDay(anchor, serverTime.now() + reading.remaining)}`;
}

function paint() {
  const anchor = shown.clock;
  const reading = clock.read(anchor, serverTime.now());
  const period = reading.isBreak ? 'Break, then' : `Level ${reading.level}`;
  const texts = {
    time: clock.countdown(reading.remaining),
    level: (anchor.handForHand && !reading.isBreak ? 'Hand for hand · ' : reading.paused ? 'Paused · ' : '') + period,
    blinds: clock.blinds(reading.blinds),
    terms: clock.terms(anchor, reading.blinds),
    next: reading.next && !reading.isBreak ? clock.blinds(reading.next) : '–',
    rest: breakWords(anchor, reading),
  };
  for (const element of document.querySelectorAll('[data-clock]')) {
    clock.write(element, texts[element.dataset.clock]);
  }
  for (const element of document.querySelectorAll('[data-penalty-ends]')) {
    clock.write(element, clock.countdown(element.dataset.penaltyEnds - reading.penaltyTime));
  }
  for (const element of document.querySelectorAll('[data-ends-after]')) {
    clock.write(element, clock.timeOfDay(anchor, serverTime.now() + reading.remaining + Number(element.dataset.endsAfter)));
  }
  for (const element of document.querySelectorAll('[data-time-up]')) {
    clock.write(element, String(Math.max(0, Math.ceil((element.dataset.timeUp - serverTime.now()) / 1000))));
  }
  for (const element of document.querySelectorAll('[data-until]')) {
    element.hidden = element.dataset.until <= serverTime.now();
  }
  document.body.classList.toggle('paused', reading.paused);
  document.body.classList.toggle('resting', reading.isBreak);
}

// What is marked data-keep holds typing, and is left alone for as long as its mark is the same.
function mayMorph(old, fresh) {
  return !old.dataset?.keep || old.dataset.keep !== fresh.dataset?.keep;
}

function show(snapshot) {
  if (thumbDown) {
    waiting = snapshot;
    return;
  }
  waiting = null;
  shown = snapshot;
  if (snapshot.html) {
    const callbacks = { beforeNodeMorphed: mayMorph };
    const rows = [...region.querySelectorAll('button.row[id], li[id]')].map((row) => [row, row.offsetTop]);
    const wired = region.querySelectorAll('[hx-get], [hx-post]');
    Idiomorph.morph(region, snapshot.html, { morphStyle: 'innerHTML', callbacks });
    // A thumb that was already on its way down would land on the wrong player.
    if (rows.some(([row, top]) => row.isConnected && row.offsetTop !== top)) ignoreTapsBriefly();
    // A button may have become another. htmx drops its old request only if it is handed that button.
    for (const element of [...wired, region]) htmx.process(element);
  }
  paint();
  document.dispatchEvent(new Event('redrawn'));
}

function thumbUp() {
  // The click comes just after this event, and must find the button that was pressed.
  setTimeout(() => {
    thumbDown = false;
    if (waiting) show(waiting);
  }, 30);
}

region.addEventListener('pointerdown', (event) => {
  thumbDown = event.button === 0 && Boolean(event.target.closest('button, a'));
});
for (const type of ['pointerup', 'pointercancel', 'blur']) addEventListener(type, thumbUp);

const stream = openStream({ onSnapshot: show, closeWhenHidden: true });
setInterval(paint, 200);

export const latest = () => shown;

// Resolves once the page shows that command. If the stream fails to bring it, open a new one.
export function caughtUp(sequence) {
  return new Promise((resolve) => {
    const nudge = setTimeout(stream.reconnect, 700);
    const giveUp = setTimeout(finish, 3000);
    function finish() {
      clearTimeout(nudge);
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
