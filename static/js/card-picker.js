// The card picker. One tap on the deck fills the marked slot, and a tap on an entered card takes it
// back. Each [data-cards] in a .picker has that many slots, and keeps its cards in a text field that
// can also be typed in. The server validates the text. In a form with a choice of game, each
// [data-hole] field has as many slots as the chosen [data-hole-cards] says.

import { readCards } from './card-text.js';

const slotsByField = new WeakMap();
const chosenByForm = new WeakMap();

const input = (field) => field.querySelector('input');
const fieldsOf = (form) => [...form.querySelectorAll('[data-cards]:not([hidden])')];
const keyOf = (form, card) => form.querySelector(`.deck [data-card="${card}"]`);
const buttonOf = ({ field, index }) => field.querySelector('.cards').children[index];
const isUnused = (field) => 'spare' in field.dataset && !input(field).value;

function isReadable(field) {
  const cards = readCards(input(field).value);
  return cards !== null && cards.length <= field.dataset.cards;
}

// Return a card or '' for each slot. A card that is taken back leaves a gap, which the text cannot hold.
function slotsOf(field) {
  const text = input(field).value;
  if (slotsByField.get(field)?.text !== text) {
    const cards = readCards(text) ?? [];
    slotsByField.set(field, { text, slots: Array.from({ length: field.dataset.cards }, (_, i) => cards[i] ?? '') });
  }
  return slotsByField.get(field).slots;
}

function put({ field, index }, card) {
  const slots = slotsOf(field).map((held, i) => (i === index ? card : held));
  input(field).value = slots.filter(Boolean).join(' ');
  slotsByField.set(field, { text: input(field).value, slots });
  input(field).dispatchEvent(new Event('input', { bubbles: true }));
}

// Return the slot that the next card goes in: the chosen one, or else the next empty one.
function nextSlot(form) {
  const fields = fieldsOf(form).filter(isReadable);
  const chosen = chosenByForm.get(form);
  const start = fields.indexOf(chosen?.field);
  if (start >= 0 && !slotsOf(chosen.field)[chosen.index]) return chosen;
  const inOrder = start < 0 ? fields : [...fields.slice(start), ...fields.slice(0, start)];
  const field = inOrder.find((each) => !isUnused(each) && slotsOf(each).includes(''));
  return field && { field, index: slotsOf(field).indexOf('') };
}

function drawSlots(form, field, next) {
  const row = field.querySelector('.cards');
  slotsOf(field).forEach((card, index) => {
    const button = row.children[index] ?? row.appendChild(document.createElement('button'));
    const key = card && keyOf(form, card);
    const isNext = next?.field === field && next.index === index;
    const place = gettext('%(title)s, card %(number)s', { title: row.dataset.title, number: index + 1 });
    button.type = 'button';
    button.className = card ? `card suit-${card[1]}` : 'card blank';
    button.textContent = key && key.textContent;
    const name = key && key.getAttribute('aria-label');
    button.setAttribute('aria-label', key ? gettext('%(place)s: change the %(name)s', { place, name }) : place);
    button.setAttribute('aria-current', isNext);
  });
  // Text that cannot be drawn as cards stays in sight, so that it can be corrected.
  if (!isReadable(field)) form.classList.add('typing');
}

function followGame(form) {
  const count = form.querySelector('[data-hole-cards]:checked')?.dataset.holeCards;
  for (const field of form.querySelectorAll('[data-hole]')) {
    if (!count || field.dataset.cards === count) continue;
    // Part of a bigger hand is not a hand. It is set aside, in case the game was changed by mistake.
    const isTooBig = isReadable(field) && readCards(input(field).value).length > count;
    const text = isTooBig ? '' : input(field).value || (field.dataset.aside ?? '');
    field.dataset.aside = isTooBig ? input(field).value : '';
    input(field).value = text;
    field.dataset.cards = count;
    field.querySelector('.cards').replaceChildren();
    slotsByField.delete(field);
    chosenByForm.delete(form);
  }
}

function draw(form) {
  followGame(form);
  // A spare field appears once the one before it is full.
  for (const field of form.querySelectorAll('[data-spare]')) {
    field.hidden = !input(field).value && slotsOf(field.previousElementSibling).includes('');
  }
  const deck = form.querySelector('.deck');
  if (!deck) return;
  const next = nextSlot(form);
  const waits = 'onRequest' in deck.dataset && !chosenByForm.has(form);
  // A calculator's deck makes room for the answer once every card is in.
  deck.hidden = !form.dataset.command && (waits || !next);
  const used = new Set([...readCards(form.dataset.used ?? ''), ...fieldsOf(form).flatMap(slotsOf)]);
  for (const key of deck.querySelectorAll('[data-card]')) key.disabled = used.has(key.dataset.card);
  for (const field of fieldsOf(form)) drawSlots(form, field, deck.hidden ? null : next);
  form.querySelector('[data-type][aria-pressed]')?.setAttribute('aria-pressed', form.classList.contains('typing'));
}

function enter(form, key, byKeyboard) {
  const slot = nextSlot(form);
  if (!slot) return;
  chosenByForm.set(form, slot);
  put(slot, key.dataset.card);
  const isComplete = !nextSlot(form);
  if (byKeyboard) {
    // The key is now disabled, so move the focus to its neighbour.
    const keys = [...form.querySelectorAll('[data-card]')];
    const neighbour = [...keys.slice(keys.indexOf(key)), ...keys].find((each) => !each.disabled);
    (isComplete ? buttonOf(slot) : neighbour).focus();
  }
  // Safari 15 has no requestSubmit.
  if (isComplete) form.dispatchEvent(new Event('submit', { bubbles: true, cancelable: true }));
}

function choose(form, button) {
  const slot = { field: button.closest('[data-cards]'), index: [...button.parentNode.children].indexOf(button) };
  chosenByForm.set(form, slot);
  put(slot, '');
  form.querySelector('.deck').scrollIntoView({ block: 'nearest' });
}

function toggleTyping(form) {
  const field = nextSlot(form)?.field ?? fieldsOf(form)[0];
  if (form.classList.toggle('typing')) input(field).focus();
  // A dealer who gives up on text that is not cards starts again from the deck.
  else if (form.dataset.command && !isReadable(field)) input(field).value = '';
}

document.addEventListener('click', (event) => {
  const button = event.target.closest('.picker button');
  if (!button) return;
  const { form } = button;
  if (button.matches('[data-card]')) enter(form, button, event.detail === 0);
  else if (button.matches('[data-cards] .card')) choose(form, button);
  else if (button.matches('[data-type]')) toggleTyping(form);
  draw(form);
});

const drawAll = () => document.querySelectorAll('.picker').forEach(draw);
for (const type of ['redrawn', 'input']) document.addEventListener(type, drawAll);
drawAll();
