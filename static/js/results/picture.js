// Turn the results into an image that a long press saves, and offer it as a file.

import { draw } from './drawing.js';

const data = document.getElementById('picture-data').textContent;
const canvas = document.getElementById('picture-canvas');
const [image, save, send] = ['picture', 'save', 'send'].map((id) => document.getElementById(id));

async function loadLogo(url) {
  if (!url) return null;
  const logo = Object.assign(new Image(), { src: url });
  await logo.decode();
  return logo;
}

// A canvas does not wait for fonts. If the Wi-Fi loses one, or the logo, draw without it.
const [logo] = await Promise.allSettled([
  loadLogo(canvas.dataset.logoUrl),
  ...[500, 600, 700].map((weight) => document.fonts.load(`${weight} 1em Barlow`, 'AĀ')),
]);
draw(canvas, JSON.parse(data), logo.value);
image.src = canvas.toDataURL();
const blob = await new Promise((resolve) => canvas.toBlob(resolve));
const files = [new File([blob], save.download, { type: blob.type })];
save.href = URL.createObjectURL(blob);

// Web Share does not exist on plain http.
if (navigator.canShare?.({ files })) {
  send.hidden = false;
  save.classList.remove('primary');
  send.addEventListener('click', () => navigator.share({ files }).catch((error) => error.name === 'AbortError' || save.click()));
}
