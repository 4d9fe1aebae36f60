// Play a sound and vibrate when a new [data-ring] element appears.

const marks = () => [...document.querySelectorAll('[data-ring]')].map((element) => element.dataset.ring);
const heard = new Set(marks());

document.addEventListener('redrawn', () => {
  const fresh = marks().filter((mark) => !heard.has(mark));
  if (!fresh.length) return;
  fresh.forEach((mark) => heard.add(mark));
  chime.play('notice');
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.([200, 100, 200]);
});

document.addEventListener('click', chime.allow);
