// "Find my seat": remember who holds this phone, keep their card fresh, and flag a move.
import { latest } from '../live/live.js';
import { closeSheet } from '../live/sheets.js';

const holder = document.getElementById('me');
const nobody = holder?.innerHTML;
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
    // The fallback has it.
  }
}

const seatKey = () => `seat ${holder.dataset.cards}${recall('player')}`;

function flagAMove() {
  const seat = holder.querySelector('[data-seat]')?.dataset.seat;
  if (seat && !recall(seatKey())) remember(seatKey(), seat);
  const moved = Boolean(seat) && seat !== recall(seatKey());
  holder.classList.toggle('moved', moved);
  if (moved) holder.querySelector('[data-seat]').dataset.ring = `${seat} ${moves}`;
}

async function refresh() {
  const player = recall('player');
  const { marks } = latest();
  const wanted = `${player} ${marks[player % marks.length]}`;
  if (wanted === fetched) return;
  fetched = wanted;
  try {
    const answer = player ? await fetch(holder.dataset.cards + player, { signal: AbortSignal.timeout?.(5000) }) : null;
    if (answer && !answer.ok) throw new Error(answer.statusText);
    const card = (await answer?.text())?.trim() || nobody;
    if (fetched !== wanted) return;
    holder.innerHTML = card;
  } catch {
    fetched = null;
    setTimeout(refresh, RETRY_MS);
    return;
  }
  htmx.process(holder);
  flagAMove();
  document.dispatchEvent(new Event('redrawn'));
}

if (holder) {
  document.addEventListener('click', ({ target }) => {
    const choice = target.closest('[data-player]');
    if (choice) {
      remember('player', choice.dataset.player);
      closeSheet();
      refresh();
    } else if (target.closest('[data-seen]')) {
      remember(seatKey(), holder.querySelector('[data-seat]').dataset.seat);
      moves += 1;
      flagAMove();
    }
  });
  document.addEventListener('redrawn', refresh);
  refresh();
}
