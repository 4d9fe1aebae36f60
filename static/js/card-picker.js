// The card picker. A card takes two taps: its rank, and then its suit. Each [data-cards] in a .picker
// holds that many cards, in a text field that can also be typed in. The server validates the text.

const SYMBOLS = { s: '♠', h: '♥', d: '♦', c: '♣' };
const CARD = /(10|[2-9tjqka])\s?([shdc♠♥♦♣])/gi;

function read(text) {
  return [...text.matchAll(CARD)].map(([, rank, suit]) => {
    const letter = Object.keys(SYMBOLS).find((key) => SYMBOLS[key] === suit) ?? suit.toLowerCase();
    return rank.replace('10', 'T').toUpperCase() + letter;
  });
}

const input = (field) => field.querySelector('input');
const cardsOf = (field) => read(input(field).value);
const isFull = (field) => cardsOf(field).length >= field.dataset.cards;
const fieldsOf = (form) => [...form.querySelectorAll('[data-cards]:not([hidden])')];

function activeField(form) {
  const fields = fieldsOf(form);
  return fields.find((field) => field.classList.contains('chosen')) ?? fields.find((field) => !isFull(field)) ?? fields.at(-1);
}

function choose(form, chosen) {
  for (const field of fieldsOf(form)) field.classList.toggle('chosen', field === chosen);
}

function slot([rank = '', suit] = '') {
  const card = document.createElement('span');
  card.className = suit ? `card suit-${suit}` : 'card blank';
  card.textContent = rank.replace('T', '10') + (SYMBOLS[suit] ?? '');
  return card;
}

function draw(form) {
  // A spare field appears once the ones before it are full.
  for (const field of form.querySelectorAll('[data-spare]')) {
    field.hidden = !input(field).value && !isFull(field.previousElementSibling);
  }
  const active = activeField(form);
  const rank = form.dataset.pending ?? '';
  const used = new Set([...read(form.dataset.used ?? ''), ...fieldsOf(form).flatMap(cardsOf)]);
  for (const field of fieldsOf(form)) {
    const cards = [...cardsOf(field), field === active ? rank : ''];
    field.classList.toggle('active', field === active);
    field.querySelector('.cards').replaceChildren(...Array.from({ length: field.dataset.cards }, (_, i) => slot(cards[i])));
  }
  for (const key of form.querySelectorAll('button[data-rank]')) {
    key.disabled = Object.keys(SYMBOLS).every((suit) => used.has(key.dataset.rank + suit));
    key.setAttribute('aria-pressed', key.dataset.rank === rank);
  }
  for (const key of form.querySelectorAll('[data-suit]')) key.disabled = !rank || used.has(rank + key.dataset.suit);
}

function write(field, cards) {
  input(field).value = cards.join(' ');
  input(field).dispatchEvent(new Event('input', { bubbles: true }));
}

function press(form, key) {
  const field = activeField(form);
  const rank = form.dataset.pending;
  form.dataset.pending = key.rank ?? '';
  if (key.rank) {
    choose(form, field);
    if (isFull(field)) write(field, []);
  } else if (key.suit) {
    write(field, [...cardsOf(field), rank + key.suit]);
    if (!isFull(field)) return;
    const fields = fieldsOf(form);
    choose(form, fields.slice(fields.indexOf(field)).find((other) => !isFull(other)));
    // Safari 15 has no requestSubmit.
    if (form.dataset.command) form.dispatchEvent(new Event('submit', { bubbles: true, cancelable: true }));
  } else if (!rank) {
    const earlier = fieldsOf(form).slice(0, fieldsOf(form).indexOf(field) + 1);
    const last = earlier.reverse().find((other) => cardsOf(other).length) ?? field;
    choose(form, last);
    write(last, cardsOf(last).slice(0, -1));
  }
}

document.addEventListener('click', (event) => {
  // Search the event's path, because a redraw may already have replaced the card that was tapped.
  const button = event.composedPath().find((node) => node.matches?.('.picker button'));
  if (!button) return;
  if (button.matches('.cards')) choose(button.form, button.closest('[data-cards]'));
  else if (button.matches('[data-type]')) button.ariaPressed = button.form.classList.toggle('typing');
  else if (button.closest('.card-keys')) press(button.form, button.dataset);
  draw(button.form);
});

const drawAll = () => document.querySelectorAll('.picker').forEach(draw);
for (const type of ['redrawn', 'input']) document.addEventListener(type, drawAll);
drawAll();
