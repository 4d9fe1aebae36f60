// Read a file's grid again after each choice, and show the new result.

const form = document.getElementById('grid');
const failure = document.getElementById('grid-failure');
const resultIn = (page) => page.getElementById('grid-result');
let latest = 0;

async function fetchResult() {
  try {
    const response = await fetch(form.action, { method: 'POST', body: new URLSearchParams(new FormData(form)) });
    return resultIn(new DOMParser().parseFromString(await response.text(), 'text/html'));
  } catch {
    return null;
  }
}

async function update() {
  const turn = ++latest;
  // The old result no longer matches the grid, so it must not be saved meanwhile.
  resultIn(document).inert = true;
  const fresh = await fetchResult();
  if (turn !== latest) return;
  failure.hidden = Boolean(fresh);
  if (!fresh) return;
  resultIn(document).replaceWith(fresh);
  window.htmx?.process(fresh);
  document.dispatchEvent(new Event('grid:result'));
}

form.addEventListener('change', ({ target }) => {
  const row = target.closest('[data-mark]');
  if (row) row.dataset.mark = target.value;
  update();
});
failure.querySelector('button').addEventListener('click', update);
