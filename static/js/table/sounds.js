// Play the clock's sounds at a table, and run the switch that silences this one device.

import { latest } from '../live/live.js';

const KEY = 'table-is-silent';
let isFirst = true;
let wasBlocked = false;

function label() {
  if (chime.isSilenced()) return gettext('Sound off');
  return chime.isBlocked() ? gettext('Tap for sound') : gettext('Sound on');
}

function follow() {
  const { clock: anchor, muted } = latest();
  const now = serverTime.now();
  const due = clockSounds.due(anchor, clock.read(anchor, now), now, muted);
  const sound = due.find((name) => !muted.includes(name));
  if (sound && !isFirst && anchor.status === 'running') chime.play(sound);
  isFirst = false;
  paintSwitch();
}

function paintSwitch() {
  const button = document.querySelector('[data-sound-switch]');
  if (!button) return;
  clock.write(button, label());
  button.classList.toggle('blocked', chime.isBlocked() && !chime.isSilenced());
}

// The first tap anywhere allows sound, so that tap must not also switch it off.
document.addEventListener('pointerdown', () => (wasBlocked = chime.isBlocked() && !chime.isSilenced()), true);
document.addEventListener('click', ({ target }) => {
  if (!target.closest('[data-sound-switch]')) return;
  if (!wasBlocked) chime.silence(!chime.isSilenced());
  wasBlocked = false;
  localStorage.setItem(KEY, chime.isSilenced() ? 'yes' : '');
  chime.play('notice');
  paintSwitch();
});

chime.silence(Boolean(localStorage.getItem(KEY)));
document.addEventListener('redrawn', paintSwitch);
follow();
setInterval(follow, 200);
