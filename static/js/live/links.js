// Without the server, following a link would swap a running clock for the browser's error page.

import { clearToastSoon, placeForErrors, showMessage } from './toast.js';

const PATIENCE_MS = 2500;

document.addEventListener('click', async (event) => {
  const link = event.target.closest('a[href]:not([target], [download])');
  const isUnsaved = document.querySelector('[data-retry]');
  const mayBeOffline = isUnsaved || !navigator.onLine || document.documentElement.matches('.offline');
  if (!link || !mayBeOffline) return;
  event.preventDefault();
  try {
    // A laptop that has no network at all still reaches its own server.
    await fetch('/time', { cache: 'no-store', signal: AbortSignal.timeout?.(PATIENCE_MS) });
    location.assign(link.href);
  } catch {
    if (isUnsaved) return; // That message matters more.
    showMessage('unreachable', placeForErrors());
    clearToastSoon();
  }
});
