// The games and the betting in the level editor: show what applies, and let two games take turns.
import { field, game, isBreak, list } from './level-rows.js';

const NAMES = ['variant', 'game', 'label'];
const main = () => document.getElementById('id_variant');
const levels = () => [...list().children].filter((row) => !isBreak(row));
const overrideOf = (row) => NAMES.map((name) => field(row, name).value);
const usualBetting = (variant) => document.querySelector(`[data-turns="${variant}"]`).dataset.betting;
const hasLimits = (betting) => /fixed|spread/.test(betting);
let mainWas;

function setOverride(row, values) {
  NAMES.forEach((name, index) => {
    field(row, name).value = values[index] ?? '';
  });
}

// The betting follows a change of game, unless the host has chosen an unusual one.
const suggested = (variant, was) => (game().value === usualBetting(was) ? usualBetting(variant) : game().value);

// A new level has the game of the one before it, or the next game if two are taking turns.
export function continueGames(row) {
  const all = levels();
  const [last, second, third] = all.slice(0, all.indexOf(row)).reverse().map(overrideOf);
  const takeTurns = second && (!third || String(third) === String(last));
  setOverride(row, (takeTurns ? second : last) ?? []);
}

// During play, the turns begin with the level on the clock, and earlier levels are left alone.
function takeTurns(variant) {
  const rows = [...list().children];
  const from = Math.max(0, rows.findIndex((row) => row.classList.contains('current')));
  const betting = variant && suggested(variant, main().value);
  rows.slice(variant ? from : 0).filter((row) => !isBreak(row)).forEach((row, index) => {
    setOverride(row, index % 2 ? [variant, betting === game().value ? '' : betting] : []);
  });
}

function show() {
  if (!game()) return;
  const { form } = game();
  for (const row of levels()) {
    row.classList.toggle('has-limits', hasLimits(field(row, 'game').value || game().value));
    field(row, 'limits').placeholder = `from ${field(row, 'big_blind').value || 'the big blind'}`;
    field(row, 'variant').options[0].text = field(row, 'label').value.trim() ? 'Only timed' : 'Main game';
  }
  form.querySelector('.level.caption').classList.toggle('has-limits', hasLimits(game().value));
  form.classList.toggle('with-limits', Boolean(list().querySelector('.has-limits')));
  form.classList.toggle('with-games', document.getElementById('games').open);
  for (const button of form.querySelectorAll('[data-turns]')) button.hidden = button.dataset.turns === main().value;
  mainWas = main().value;
}

document.addEventListener('click', (event) => {
  const button = event.target.closest('[data-turns]');
  if (!button) return;
  takeTurns(button.dataset.turns);
  button.form.dispatchEvent(new Event('change'));
});

// These listen in the capture phase, since the editor's own change events and toggles do not bubble.
document.addEventListener('change', ({ target }) => {
  const row = target.closest('#levels > li');
  if (target === main()) game().value = suggested(target.value, mainWas);
  if (row && target === field(row, 'variant')) {
    const betting = suggested(target.value || mainWas, mainWas);
    if (!hasLimits(field(row, 'game').value)) field(row, 'game').value = betting === game().value ? '' : betting;
  }
  show();
}, true);
document.addEventListener('toggle', show, true);
document.addEventListener('grid:result', show);
show();
