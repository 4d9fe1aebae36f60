// A list of players to tick: Everyone and Nobody, and buttons that say how many and how much.

// The ticks outlast a sheet that is closed by mistake, or opened again after a refusal. A box is known
// by its name and its value, so a player whose figure has changed meanwhile comes back unticked.
const ticked = new Set();
const identify = (box) => `${box.name}=${box.value}`;
const boxesOf = (list) => [...list.querySelectorAll('[type=checkbox]')];
const openList = () => document.querySelector('[data-tick-list]');

// `one` is a single dollar or euro as the server writes it, which shows where the sign goes.
function written(amount, { unit, one }) {
  const places = amount % unit ? String(unit).length - 1 : 0;
  return one.replace('1', clock.chips((amount / unit).toFixed(places)));
}

function addUp(list) {
  const chosen = boxesOf(list).filter((box) => box.checked);
  ticked.clear();
  for (const box of chosen) ticked.add(identify(box));
  const amount = chosen.reduce((sum, box) => sum + Number(box.dataset.amount), 0);
  for (const button of list.closest('form').querySelectorAll('[data-for-many]')) {
    const { forNone, forMany, forOne = forMany } = button.dataset;
    const label = [forNone, forOne][chosen.length] ?? forMany;
    button.textContent = label.replace('{count}', chosen.length).replace('{amount}', () => written(amount, list.dataset));
    button.disabled = !chosen.length;
  }
}

document.addEventListener('click', ({ target }) => {
  const button = target.closest('[data-tick]');
  if (!button) return;
  const boxes = boxesOf(openList());
  for (const box of boxes) {
    box.checked = button.dataset.tick === 'everyone' && (box.checked || !box.closest('[data-one-by-one]'));
  }
  boxes[0]?.dispatchEvent(new Event('input', { bubbles: true }));
});

document.addEventListener('input', ({ target }) => {
  if (target.closest('[data-tick-list]')) addUp(openList());
});

document.addEventListener('htmx:afterSwap', ({ target }) => {
  const list = target.querySelector('[data-tick-list]');
  if (!list) return;
  for (const box of boxesOf(list)) box.checked = ticked.has(identify(box));
  addUp(list);
});

document.addEventListener('saved', () => ticked.clear());
