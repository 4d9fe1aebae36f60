// Send a tap as a command. Each gets a new idempotency key, and a retry uses the same key.

import { holdFor, showSeat } from './held-rows.js';
import { caughtUp } from './live.js';
import { closeSheet, ignoreTapsBriefly } from './sheets.js';
import { clearToastSoon, placeForErrors, showMessage, toast } from './toast.js';

const ATTEMPTS = 3;
let busy = false;
let unsaved = null;

// randomUUID does not exist on plain http.
function newKey() {
  return crypto.getRandomValues(new Uint32Array(4)).join('-');
}

// A list of names that is not clean goes on to a page where the host can check it.
function openPreview(url, { names, players = '', last_time = '' }) {
  const csrfmiddlewaretoken = JSON.parse(toast.closest('[hx-headers]').getAttribute('hx-headers'))['X-CSRFToken'];
  const form = Object.assign(document.createElement('form'), { method: 'post', action: url, hidden: true });
  for (const [name, value] of Object.entries({ csrfmiddlewaretoken, pasted: names, players, last_time })) {
    form.append(Object.assign(document.createElement('input'), { type: 'hidden', name, value }));
  }
  document.body.append(form);
  form.submit();
}

// The toast is htmx's source element, because a redraw may replace the button before the reply comes.
async function post({ url, values, key, errors }) {
  const answer = { status: 0, sequence: 0 };
  const listening = new AbortController();
  const on = (type, handler) => toast.addEventListener(type, handler, { signal: listening.signal });
  on('htmx:afterRequest', (event) => (answer.status = event.detail.xhr.status));
  on('saved', (event) => (answer.sequence = event.detail.sequence));
  on('preview', (event) => openPreview(event.detail.url, values));
  const target = errors.isConnected ? errors : toast;
  const headers = { 'Idempotency-Key': key };
  await htmx.ajax('POST', url, { source: toast, target, values, headers }).catch(() => {});
  listening.abort();
  return answer;
}

async function postUntilAnswered(tap) {
  for (let attempt = 1; ; attempt += 1) {
    const answer = await post(tap);
    if (answer.status || attempt === ATTEMPTS) return answer;
    await new Promise((resolve) => setTimeout(resolve, 400 * attempt));
  }
}

async function send(tap) {
  busy = true;
  unsaved = null;
  ignoreTapsBriefly();
  holdFor(tap.control);
  document.documentElement.classList.add('busy');
  tap.control.setAttribute('aria-busy', 'true');
  const slow = setTimeout(() => showMessage('saving'), 600);
  const answer = await postUntilAnswered(tap);
  clearTimeout(slow);
  showSeat(tap.control, answer.sequence && toast.querySelector('.seat-given'));

  if (answer.sequence) {
    if (tap.keepsSheetOpen) {
      tap.errors.replaceChildren(...toast.children);
      tap.control.querySelector('[data-outdated]')?.remove();
    } else {
      closeSheet();
    }
    clearToastSoon();
    await caughtUp(answer.sequence);
  } else {
    if (tap.errors !== toast) toast.replaceChildren();
    if (answer.status === 200) {
      clearToastSoon(); // It was refused, and htmx has shown why.
    } else {
      unsaved = tap;
      showMessage(answer.status === 403 ? 'forbidden' : 'unsaved', placeForErrors());
    }
  }
  tap.control.removeAttribute('aria-busy');
  document.documentElement.classList.remove('busy');
  busy = false;
}

// Identify what a tap asks for, leaving out the values that only say what its page was showing.
function intent(values) {
  return JSON.stringify({ ...values, as_of: null, position: null });
}

function command(control, typed = {}, url = control.dataset.command, keepsSheetOpen = false) {
  if (busy) return;
  const revision = control.closest('[data-revision]')?.dataset.revision;
  const values = { ...(revision && { revision }), ...JSON.parse(control.dataset.values), ...typed };
  // Tapping the same thing after a lost answer is a retry: it may have been saved after all.
  const repeats = unsaved?.url === url && intent(unsaved.values) === intent(values);
  const request = repeats ? { values: unsaved.values, key: unsaved.key } : { values, key: newKey() };
  send({ ...request, control, url, keepsSheetOpen, errors: placeForErrors(control) });
}

document.addEventListener('click', (event) => {
  const button = event.target.closest('button[data-command]');
  if (button) command(button);
  else if (event.target.closest('[data-retry]') && unsaved && !busy) send(unsaved);
  else if (toast.contains(event.target) && !unsaved) toast.replaceChildren();
});

document.addEventListener('submit', (event) => {
  if (!event.target.dataset.command) return;
  event.preventDefault();
  const { target, submitter } = event;
  const fields = new FormData(target);
  const typed = Object.fromEntries([...fields.keys()].map((name) => [name, fields.getAll(name).join()]));
  if (submitter?.name) typed[submitter.name] = submitter.value;
  command(target, typed, submitter?.getAttribute('formaction') ?? undefined, submitter?.hasAttribute('data-stay'));
});

// Clear a refusal, and any button that overrides it, once the input that it was about has changed.
document.addEventListener('input', ({ target }) => target.form?.querySelector('[data-errors]')?.replaceChildren());
