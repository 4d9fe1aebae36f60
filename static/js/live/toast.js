// The strip that says what just happened, and offers to undo it.

export const toast = document.getElementById('toast');
const TO_ACT_ON_MS = 12000;
const AT_LEAST_MS = 3000;
const FOR_A_LETTER_MS = 100;
let timer = null;

export function clearToastSoon() {
  clearTimeout(timer);
  const needsTime = toast.querySelector('button, .refusal, .trouble');
  const toRead = Math.max(AT_LEAST_MS, toast.innerText.length * FOR_A_LETTER_MS);
  timer = setTimeout(() => toast.replaceChildren(), Math.max(toRead, needsTime ? TO_ACT_ON_MS : 0));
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
