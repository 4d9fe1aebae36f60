// Two taps a card: its rank, and then its suit. The last card sends them all.

const split = (text) => text.match(/../g) ?? [];

function draw(form) {
  const picked = split(form.elements.cards.value);
  const used = new Set([...split(form.dataset.used), ...picked]);
  const ranks = [...form.querySelectorAll('[data-rank]')];
  const suits = [...form.querySelectorAll('[data-suit]')];
  const rank = form.dataset.chosen ?? '';
  const label = (buttons, key, value) => buttons.find((b) => b.dataset[key] === value)?.textContent ?? '';

  for (const button of ranks) {
    button.disabled = suits.every((suit) => used.has(button.dataset.rank + suit.dataset.suit));
    button.setAttribute('aria-pressed', button.dataset.rank === rank);
  }
  for (const button of suits) button.disabled = !rank || used.has(rank + button.dataset.suit);
  form.querySelectorAll('.card').forEach((slot, index) => {
    const [face, suit] = picked[index] ?? (index === picked.length ? rank : '');
    slot.textContent = label(ranks, 'rank', face) + label(suits, 'suit', suit);
    slot.className = suit ? `card suit-${suit}` : 'card blank';
  });
}

function rubOut(form) {
  if (!form.dataset.chosen) form.elements.cards.value = form.elements.cards.value.slice(0, -2);
  form.dataset.chosen = '';
}

document.addEventListener('click', (event) => {
  const button = event.target.closest('.picker button[type=button]');
  if (!button) return;
  const { form, dataset } = button;
  const isFull = () => split(form.elements.cards.value).length === form.querySelectorAll('.card').length;
  if (dataset.rank) {
    if (isFull()) rubOut(form);
    form.dataset.chosen = dataset.rank;
  } else if (dataset.suit) {
    form.elements.cards.value += form.dataset.chosen + dataset.suit;
    form.dataset.chosen = '';
    if (isFull()) form.requestSubmit();
  } else {
    rubOut(form);
  }
  draw(form);
});

const drawAll = () => document.querySelectorAll('.picker').forEach(draw);
document.addEventListener('redrawn', drawAll);
drawAll();
