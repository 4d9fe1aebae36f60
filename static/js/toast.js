// The strip that says what just happened, and offers to undo it.

export const toast = document.getElementById('toast');
const TO_ACT_ON_MS = 12000;
const TO_READ_MS = 3000;
let timer = null;

export function clearToastSoon() {
  clearTimeout(timer);
  const needsTime = toast.querySelector('button, .refusal, .trouble');
  timer = setTimeout(() => toast.replaceChildren(), needsTime ? TO_ACT_ON_MS : TO_READ_MS);
}

// The page may come with one, from the form that led to it.
if (toast.childElementCount) clearToastSoon();

// Show one of the page's own <template> messages, until something replaces it.
export function showMessage(id, place = toast) {
  clearTimeout(timer);
  place.replaceChildren(document.getElementById(id).content.cloneNode(true));
}

// An open sheet covers the toast, and a form keeps its errors beside its field.
export function placeForErrors(control) {
  const own = control?.closest('form')?.querySelector('[data-errors]');
  return own ?? document.querySelector('dialog[open] > [data-errors]') ?? toast;
}
