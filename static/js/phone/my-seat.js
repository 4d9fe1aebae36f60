// "Find my seat": remember whose phone this is, keep their card up to date, and flag a change of seat.
import { latest } from '../live/live.js';
import { closeSheet } from '../live/sheets.js';

const container = document.getElementById('me');
const findButton = container?.innerHTML;
const RETRY_MS = 3000;
let fetched = null;
let moves = 0;

// A browser may refuse storage; the choice then lasts as long as the page.
const fallback = new Map();
function recall(key) {
  try {
    return localStorage.getItem(key) ?? fallback.get(key);
  } catch {
    return fallback.get(key);
  }
}

function remember(key, value) {
  fallback.set(key, value);
  try {
    localStorage.setItem(key, value);
  } catch {
    // The value is still in the fallback.
  }
}

// The page has the address of the card of player 0.
const cardUrl = (player) => container.dataset.cardUrl.replace(/0$/, player);
const seatKey = () => `seat ${cardUrl(recall('player'))}`;

function flagMove() {
  const seat = container.querySelector('[data-seat]')?.dataset.seat;
  if (seat && !recall(seatKey())) remember(seatKey(), seat);
  const moved = Boolean(seat) && seat !== recall(seatKey());
  container.classList.toggle('moved', moved);
  if (moved) container.querySelector('[data-seat]').dataset.ring = `${seat} ${moves}`;
}

async function refresh() {
  const player = recall('player');
  const { marks } = latest();
  const wanted = `${player} ${marks[player % marks.length]}`;
  if (wanted === fetched) return;
  fetched = wanted;
  try {
    const answer = player ? await fetch(cardUrl(player), { signal: AbortSignal.timeout?.(5000) }) : null;
    if (answer && !answer.ok) throw new Error(answer.statusText);
    const card = (await answer?.text())?.trim() || findButton;
    if (fetched !== wanted) return;
    container.innerHTML = card;
  } catch {
    fetched = null;
    setTimeout(refresh, RETRY_MS);
    return;
  }
  htmx.process(container);
  flagMove();
  document.dispatchEvent(new Event('redrawn'));
}

if (container) {
  document.addEventListener('click', ({ target }) => {
    const choice = target.closest('[data-player]');
    if (choice) {
      remember('player', choice.dataset.player);
      closeSheet();
      refresh();
    } else if (target.closest('[data-seen]')) {
      remember(seatKey(), container.querySelector('[data-seat]').dataset.seat);
      moves += 1;
      flagMove();
    }
  });
  document.addEventListener('redrawn', refresh);
  refresh();
}
