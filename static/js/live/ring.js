// Play a sound and vibrate when a new [data-ring] element appears. Its data-tune may name the sound.

import { latest } from './live.js';

const marked = () => [...document.querySelectorAll('[data-ring]')].map((element) => element.dataset);
const heard = new Set(marked().map(({ ring }) => ring));

document.addEventListener('redrawn', () => {
  const fresh = marked().filter(({ ring }) => !heard.has(ring));
  fresh.forEach(({ ring }) => heard.add(ring));
  const tune = fresh.map(({ tune }) => tune ?? 'notice').find((name) => !latest().muted?.includes(name));
  if (!tune) return;
  chime.play(tune);
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.([200, 100, 200]);
});

document.addEventListener('click', chime.allow);
