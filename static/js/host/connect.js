// Keep the address and the list of screens up to date while the host connects things.
const EVERY_MS = 3000;
let shown = document.getElementById('connect').innerHTML;

async function refresh() {
  const response = await fetch(location.href);
  const page = new DOMParser().parseFromString(await response.text(), 'text/html');
  const fresh = page.getElementById('connect');
  if (!fresh || fresh.innerHTML === shown) return;
  shown = fresh.innerHTML;
  if (document.getElementById('causes')?.open) fresh.querySelector('#causes')?.setAttribute('open', '');
  document.getElementById('connect').replaceWith(fresh);
}

// A failure is expected while the laptop changes networks, and the next try follows.
setInterval(() => document.hidden || refresh().catch(() => {}), EVERY_MS);
