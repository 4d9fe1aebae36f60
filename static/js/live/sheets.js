// The sheet: a dialog at the bottom of the screen, filled by htmx or from a <template> on the page.

import { clearToastSoon, placeForErrors, showMessage, toast } from './toast.js';

const sheet = document.getElementById('sheet');
const content = document.getElementById('sheet-content');
const DOUBLE_TAP_MS = 300;
let ignoreTimer = null;
let followed = null;
let isFollowing = false;

// Keep the second half of a double tap from hitting whatever has just appeared in the same place.
export function ignoreTapsBriefly(milliseconds = DOUBLE_TAP_MS) {
  document.documentElement.classList.add('just-tapped');
  clearTimeout(ignoreTimer);
  ignoreTimer = setTimeout(() => document.documentElement.classList.remove('just-tapped'), milliseconds);
}

export function closeSheet() {
  sheet.close();
}

function open() {
  sheet.querySelector(':scope > [data-errors]').replaceChildren();
  if (!sheet.open) sheet.showModal();
  sheet.scrollTop = 0;
  (content.querySelector('[autofocus]') ?? content).focus();
  ignoreTapsBriefly();
  document.dispatchEvent(new Event('redrawn'));
}

content.addEventListener('htmx:afterSwap', (event) => {
  if (event.target === content) open();
});

// A sheet marked data-follows="x" is fetched again from its data-url when the live page's
// [data-mark-for="x"] gets a new data-mark, which means that what the sheet shows has changed.
function follow() {
  const follower = sheet.open && content.querySelector('[data-follows]');
  // htmx would queue a second request, and then drop it when the first replaces its element.
  if (!follower || isFollowing) return;
  const { follows, url } = follower.dataset;
  const { mark } = document.querySelector(`[data-mark-for="${follows}"]`).dataset;
  // A sheet can be newer than the page, so fetch it only once for each of the page's marks.
  if (mark === follower.dataset.mark || mark === followed) return;
  followed = mark;
  const scrollTop = 'keepsScroll' in follower.dataset ? sheet.scrollTop : 0;
  isFollowing = true;
  htmx
    .ajax('GET', url, { source: follower, target: content })
    .then(() => (sheet.scrollTop = scrollTop))
    .finally(() => {
      isFollowing = false;
      follow();
    });
}
document.addEventListener('redrawn', follow);
sheet.addEventListener('close', () => (followed = null));

for (const type of ['htmx:sendError', 'htmx:timeout', 'htmx:responseError']) {
  document.addEventListener(type, (event) => {
    if (!content.contains(event.detail.target) || event.target === toast) return; // commands.js handles those.
    if (event.detail.target !== content) event.detail.target.replaceChildren(); // It is out of date.
    showMessage('unreachable', placeForErrors());
    clearToastSoon();
  });
}

document.addEventListener('click', (event) => {
  const filler = event.target.closest('[data-fill]');
  if (filler) filler.form.elements[filler.dataset.fill].value = filler.value;

  const opener = event.target.closest('[data-sheet]');
  if (opener) {
    const templates = content.querySelectorAll(':scope > template'); // One sheet may open another.
    content.replaceChildren(document.getElementById(opener.dataset.sheet).content.cloneNode(true), ...templates);
    htmx.process(content);
    open();
  } else if (event.target === sheet || event.target.closest('[data-close]')) {
    closeSheet();
  }
});
