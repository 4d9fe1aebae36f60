// Add, move and remove rows of the level editor, keeping the formset's field names in order.
import { continueGames } from './level-games.js';
import { field, game, isBreak, list } from './level-rows.js';

function renumber() {
  const rows = [...list().children];
  rows.forEach((row, index) => {
    for (const input of row.querySelectorAll('input, select')) {
      input.name = input.name.replace(/^form-[^-]+/, `form-${index}`);
      input.id = `id_${input.name}`;
    }
  });
  document.getElementById('id_form-TOTAL_FORMS').value = rows.length;
}

function insert(after, asBreak) {
  const row = document.getElementById('new-level').content.firstElementChild.cloneNode(true);
  const level = [...list().children].reverse().find((other) => !isBreak(other));
  row.classList.toggle('is-break', asBreak);
  field(row, 'is_break').value = asBreak ? 'True' : '';
  field(row, 'minutes').value = asBreak || !level ? 10 : field(level, 'minutes').value;
  if (after) after.after(row);
  else list().append(row);
  if (!asBreak) continueGames(row);
  field(row, asBreak ? 'minutes' : 'small_blind').focus();
}

// Swap with the neighbour, and scroll by the same distance so that the button stays under the thumb.
function move(row, up) {
  const neighbour = up ? row.previousElementSibling : row.nextElementSibling;
  if (!neighbour) return;
  const before = row.getBoundingClientRect().top;
  if (up) row.after(neighbour);
  else row.before(neighbour);
  scrollBy(0, row.getBoundingClientRect().top - before);
}

document.addEventListener('click', (event) => {
  const button = event.target.closest('[data-edit]');
  if (!button) return;
  const row = button.closest('li');
  const { edit } = button.dataset;
  // The menu stays open for a move, so that repeated taps keep moving the row.
  if (edit === 'up' || edit === 'down') move(row, edit === 'up');
  else button.closest('details')?.removeAttribute('open');
  if (edit === 'remove') row.remove();
  else if (edit === 'level' || edit === 'break') insert(row, edit === 'break');
  renumber();
  game().form.dispatchEvent(new Event('change'));
});

document.addEventListener('change', (event) => {
  const row = event.target.closest('#levels > li');
  if (!row) return;
  const [small, big] = [field(row, 'small_blind'), field(row, 'big_blind')];
  // The big blind is nearly always twice the small one.
  if (event.target === small && !big.value && !/[a-z]/i.test(small.value)) big.value = 2 * small.value.replace(/\D/g, '') || '';
  // Clear an unedited small blind when the limits change, so that the server works out a new one.
  if (event.target === field(row, 'limits') && small.value === small.defaultValue) small.value = '';
});
