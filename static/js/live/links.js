// When the page seems to be offline, check that the server answers before following a link.
// Otherwise the browser's error page would replace a running clock.

import { clearToastSoon, placeForErrors, showMessage } from './toast.js';

const TIMEOUT_MS = 2500;

document.addEventListener('click', async (event) => {
  const link = event.target.closest('a[href]:not([target], [download])');
  const isUnsaved = document.querySelector('[data-retry]');
  const mayBeOffline = isUnsaved || !navigator.onLine || document.documentElement.matches('.offline');
  if (!link || !mayBeOffline) return;
  event.preventDefault();
  try {
    // A laptop that has no network at all still reaches its own server.
    await fetch(document.body.dataset.timeUrl, { cache: 'no-store', signal: AbortSignal.timeout?.(TIMEOUT_MS) });
    location.assign(link.href);
  } catch {
    if (isUnsaved) return; // Keep the "Not saved" message, which matters more.
    showMessage('unreachable', placeForErrors());
    clearToastSoon();
  }
});
