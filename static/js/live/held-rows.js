// Keep the door's lists still for a moment after a check-in, so that a second tap cannot hit the next guest.

import { ignoreTapsBriefly } from './sheets.js';

const HELD_MS = 3000;
let isHolding = false;
let timer = null;

export const isHeld = (element) => isHolding && Boolean(element.matches?.('[data-holds-rows]'));

export function release() {
  clearTimeout(timer);
  if (!isHolding) return;
  isHolding = false;
  document.body.dispatchEvent(new Event('released', { bubbles: true }));
}

// Call this before a command is sent, because its snapshot may come before its reply.
export function holdFor(control) {
  if (!control.closest('[data-holds-rows] li')) return release();
  clearTimeout(timer);
  isHolding = true;
}

// Put the seat in place of the row's buttons. Without a seat, nobody was checked in.
export function showSeat(control, seat) {
  const row = control.closest('[data-holds-rows] li');
  if (!row || !seat) return release();
  row.style.height = `${row.offsetHeight}px`;
  row.classList.add('checked-in');
  row.replaceChildren(seat.cloneNode(true));
  timer = setTimeout(() => {
    ignoreTapsBriefly();
    release();
  }, HELD_MS);
}

// A search is repeated after each command. Its results wait too, unless the host is typing another name.
document.addEventListener('htmx:beforeSwap', (event) => isHeld(event.detail.target) && event.preventDefault());
document.addEventListener('input', release);
